#include <sheaf/voxel/quad.hpp>

namespace sheaf {

CellBox Quad::cells() const {
    glm::ivec3 extent{1};
    if (!is_piece()) {
        extent[width_axis(face())] = size().x;
        extent[height_axis(face())] = size().y;
    }
    return {cell(), cell() + extent};
}

std::size_t ChunkMesh::quad_count() const {
    std::size_t count = 0;
    for (const std::vector<Quad>& quads : groups_) count += quads.size();
    return count;
}

void ChunkMesh::clear() {
    for (std::vector<Quad>& quads : groups_) quads.clear();
}

}  // namespace sheaf
