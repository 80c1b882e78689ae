#include <glm/geometric.hpp>

#include <sheaf/voxel/block_types.hpp>

namespace sheaf {
namespace {

/// The direction that is up in a face's texture.
glm::vec3 texture_up(BlockFace face) {
    return axis_of(face) == 1 ? glm::vec3(0, 0, -normal_of(face).y) : glm::vec3(0, 1, 0);
}

ShapeQuad side_of_box(BlockFace face, glm::vec3 min, glm::vec3 max) {
    const glm::vec3 normal = normal_of(face);
    const glm::vec3 up = texture_up(face);
    const glm::vec3 right = glm::cross(up, normal);
    ShapeQuad quad{.texture = face};
    for (std::size_t i = 0; i < quad.corners.size(); ++i) {
        const glm::vec2 side = quad.uvs[i] * 2.0F - 1.0F;
        quad.corners[i] = glm::mix(min, max, glm::greaterThan(normal + side.x * right - side.y * up, glm::vec3(0)));
        const glm::vec3 from_center = quad.corners[i] - 0.5F;
        quad.uvs[i] = {0.5F + glm::dot(from_center, right), 0.5F - glm::dot(from_center, up)};
    }
    return quad;
}

}  // namespace

BlockShape cross_shape() {
    BlockShape shape;
    for (const float x : {0.1F, 0.9F}) {
        for (const float z : {0.1F, 0.9F}) {
            shape.push_back(
                {.corners = {{{x, 0, z}, {1 - x, 0, 1 - z}, {1 - x, 1, 1 - z}, {x, 1, z}}}, .normal = {0, 1, 0}});
        }
    }
    return shape;
}

BlockShape box_shape(glm::vec3 min, glm::vec3 max) {
    BlockShape shape;
    for (const BlockFace face : all_faces) shape.push_back(side_of_box(face, min, max));
    return shape;
}

FaceTextures face_textures(const Image& every_face) {
    FaceTextures textures;
    textures.fill(std::make_shared<const Image>(every_face));
    return textures;
}

FaceTextures face_textures(const Image& top, const Image& sides, const Image& bottom) {
    FaceTextures textures = face_textures(sides);
    textures[static_cast<int>(BlockFace::up)] = std::make_shared<const Image>(top);
    textures[static_cast<int>(BlockFace::down)] = std::make_shared<const Image>(bottom);
    return textures;
}

}  // namespace sheaf
