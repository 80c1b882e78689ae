// OpenSceneGraph: one thread, vertex buffers, shared geometry and state, and a tree of groups for its culler.
// Boxes that never move are merged by material within each leaf, as its optimiser would.

#include <algorithm>
#include <span>

#include <glm/gtc/type_ptr.hpp>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osgViewer/Viewer>

#include <sheaf/core/error.hpp>

#include "3d/world.hpp"

namespace sheaf::bench {
namespace {

osg::Vec3 to_osg(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

osg::Matrixd to_osg(const Transform& transform) {
    return osg::Matrixd(glm::value_ptr(transform.matrix()));
}

void append_transformed(MeshData& merged, const MeshData& mesh, const Transform& transform) {
    const auto first = static_cast<std::uint32_t>(merged.vertices.size());
    for (const std::uint32_t index : mesh.indices) merged.indices.push_back(first + index);
    const glm::mat4 matrix = transform.matrix();
    for (const Vertex& vertex : mesh.vertices) {
        merged.vertices.push_back({matrix * glm::vec4(vertex.position, 1), transform.rotation * vertex.normal});
    }
}

osg::ref_ptr<osg::Geometry> geometry_of(const MeshData& mesh) {
    const osg::ref_ptr positions = new osg::Vec3Array;
    const osg::ref_ptr normals = new osg::Vec3Array;
    for (const Vertex& vertex : mesh.vertices) {
        positions->push_back(to_osg(vertex.position));
        normals->push_back(to_osg(vertex.normal));
    }
    const osg::ref_ptr geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setVertexArray(positions);
    geometry->setNormalArray(normals, osg::Array::BIND_PER_VERTEX);
    geometry->addPrimitiveSet(new osg::DrawElementsUShort(GL_TRIANGLES, mesh.indices.begin(), mesh.indices.end()));
    return geometry;
}

osg::ref_ptr<osg::Program> osg_program() {
    const osg::ref_ptr program = new osg::Program;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, R"(#version 120
        varying vec3 normal;
        void main() {
            normal = mat3(gl_ModelViewMatrix) * gl_Normal;
            gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
        })"));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, "#version 120" + shading_glsl() + R"(
        uniform vec3 color;
        uniform vec3 sun;
        varying vec3 normal;
        void main() { gl_FragColor = shade(color, normal, sun); })"));
    return program;
}

class OsgWorld final : public Contender {
public:
    OsgWorld(const Setup& setup, World world) : world_(std::move(world)), size_(setup.size) {
        for (const Color color : world_.materials) {
            materials_.emplace_back(new osg::StateSet)
                ->addUniform(new osg::Uniform("color", to_osg(color.to_linear())));
        }
        geometries_.resize(world_.meshes.size());
        std::vector<const Thing*> things(world_.things.size());
        std::ranges::transform(world_.things, things.begin(), [](const Thing& thing) { return &thing; });
        const osg::ref_ptr root = tree_of(things);
        osg::StateSet* state = root->getOrCreateStateSet();
        state->setAttribute(osg_program());
        state->addUniform(sun_);
        state->setMode(GL_CULL_FACE, osg::StateAttribute::ON);
        viewer_->setSceneData(root);
        open_pixel_buffer();
    }

private:
    void open_pixel_buffer() {
        const osg::ref_ptr traits = new osg::GraphicsContext::Traits;
        traits->readDISPLAY();
        traits->width = size_.x;
        traits->height = size_.y;
        traits->pbuffer = true;
        const osg::ref_ptr context = osg::GraphicsContext::createGraphicsContext(traits);
        if (!context) throw Error("OpenSceneGraph cannot make a pixel buffer");

        osg::Camera* camera = viewer_->getCamera();
        camera->setGraphicsContext(context);
        camera->setViewport(0, 0, size_.x, size_.y);
        camera->setClearColor({to_osg(glm::vec3(background.r, background.g, background.b) / 255.0F), 1});
        camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
        camera->setCullingMode(osg::CullSettings::VIEW_FRUSTUM_CULLING);  // dropping small things changes the picture
        viewer_->setLightingMode(osg::View::NO_LIGHT);
        viewer_->setThreadingModel(osgViewer::Viewer::SingleThreaded);
        viewer_->setReleaseContextAtEndOfFrameHint(false);
        viewer_->realize();
        context->makeCurrent();
    }

    /// Halves `things` along their longest side until few are left.
    osg::ref_ptr<osg::Group> tree_of(std::span<const Thing*> things) {  // NOLINT(misc-no-recursion): log2 deep
        const std::size_t most_in_leaf = world_.seen_whole ? 2048 : 32;
        if (things.size() <= most_in_leaf) return leaf_of(things);
        Bounds bounds;
        for (const Thing* thing : things) bounds.add(thing->transform.position);
        const glm::dvec3 size = bounds.size();
        int axis = size.x > size.z ? 0 : 2;
        if (size.y > size[axis]) axis = 1;
        const std::ptrdiff_t half = std::ssize(things) / 2;
        std::ranges::nth_element(things, things.begin() + half, {},
                                 [&](const Thing* thing) { return thing->transform.position[axis]; });
        const osg::ref_ptr group = new osg::Group;
        group->addChild(tree_of(things.first(half)));
        group->addChild(tree_of(things.subspan(half)));
        return group;
    }

    osg::ref_ptr<osg::Group> leaf_of(std::span<const Thing*> things) {
        const osg::ref_ptr leaf = new osg::Group;
        std::map<std::size_t, MeshData> merged_by_material;
        for (const Thing* thing : things) {
            const MeshData& mesh = world_.meshes[thing->mesh];
            if (!world_.moves && mesh.triangle_count() == 12) {
                append_transformed(merged_by_material[thing->material], mesh, thing->transform);
                continue;
            }
            if (!geometries_[thing->mesh]) geometries_[thing->mesh] = geometry_of(mesh);
            const osg::ref_ptr node = new osg::MatrixTransform(to_osg(thing->transform));
            node->setStateSet(materials_[thing->material]);
            node->addChild(geometries_[thing->mesh]);
            leaf->addChild(node);
            if (world_.moves) moving_.emplace_back(thing, node);
        }
        for (const auto& [material, mesh] : merged_by_material) {
            const osg::ref_ptr geometry = geometry_of(mesh);
            geometry->setStateSet(materials_[material]);
            leaf->addChild(geometry);
        }
        return leaf;
    }

    void prepare(int frame) override { world_.advance(frame); }

    void run(int frame) override {
        for (const auto& [thing, node] : moving_) node->setMatrix(to_osg(thing->transform));
        const Camera camera = world_.camera_at(frame);
        viewer_->getCamera()->setViewMatrix(osg::Matrixd::inverse(to_osg(Transform{camera.position, camera.rotation})));
        viewer_->getCamera()->setProjectionMatrixAsPerspective(glm::degrees(camera.field_of_view),
                                                               static_cast<double>(size_.x) / size_.y,
                                                               camera.near_plane, camera.far_plane);
        sun_->set(to_osg(glm::conjugate(camera.rotation) * towards_sun));
        viewer_->frame();
        finish_gl();
    }

    Image picture() override { return read_gl_picture(size_); }

    World world_;
    glm::ivec2 size_;
    osg::ref_ptr<osgViewer::Viewer> viewer_ = new osgViewer::Viewer;
    osg::ref_ptr<osg::Uniform> sun_ = new osg::Uniform("sun", osg::Vec3());
    std::vector<osg::ref_ptr<osg::StateSet>> materials_;
    std::vector<osg::ref_ptr<osg::Geometry>> geometries_;
    std::vector<std::pair<const Thing*, osg::MatrixTransform*>> moving_;
};

const AddWorldContender<OsgWorld> osg_world("osg", Needs::display, "");

}  // namespace
}  // namespace sheaf::bench
