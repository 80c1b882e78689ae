// OGRE in the three ways that its manual offers: entities, hardware instancing, and static geometry.

#include <Ogre.h>
#include <fmt/core.h>

#include "3d/world.hpp"

namespace sheaf::bench {
namespace {

enum class Technique { entities, instanced, static_geometry };

const Ogre::String resource_group = "General";

Ogre::Vector3 to_ogre(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

Ogre::Quaternion to_ogre(glm::quat rotation) {
    return {rotation.w, rotation.x, rotation.y, rotation.z};
}

/// For a scene node or an instance.
template <typename Placeable>
void place(Placeable* placeable, const Transform& transform) {
    placeable->setPosition(to_ogre(transform.position));
    placeable->setOrientation(to_ogre(transform.rotation));
    placeable->setScale(to_ogre(transform.scale));
}

Ogre::GpuProgramParametersSharedPtr add_program(const std::string& name, Ogre::GpuProgramType type,
                                                const std::string& source) {
    const auto program =
        Ogre::HighLevelGpuProgramManager::getSingleton().createProgram(name, resource_group, "glsl", type);
    program->setSource("#version 150\n" + source);
    program->load();
    return program->getDefaultParameters();
}

void add_programs() {
    using Auto = Ogre::GpuProgramParameters;
    const auto entity = add_program("entity", Ogre::GPT_VERTEX_PROGRAM, R"(
        uniform mat4 world;
        uniform mat4 view_projection;
        in vec4 vertex;
        in vec3 normal;
        out vec3 world_normal;
        void main() {
            world_normal = mat3(world) * normal;
            gl_Position = view_projection * (world * vertex);
        })");
    entity->setNamedAutoConstant("world", Auto::ACT_WORLD_MATRIX);
    entity->setNamedAutoConstant("view_projection", Auto::ACT_VIEWPROJ_MATRIX);

    const auto instance = add_program("instance", Ogre::GPT_VERTEX_PROGRAM, R"(
        uniform mat4 view_projection;
        in vec4 vertex;
        in vec3 normal;
        in vec4 uv0;
        in vec4 uv1;
        in vec4 uv2;
        out vec3 world_normal;
        void main() {
            mat3x4 rows = mat3x4(uv0, uv1, uv2);
            world_normal = normal * mat3(rows);
            gl_Position = view_projection * vec4(vertex * rows, 1.0);
        })");
    instance->setNamedAutoConstant("view_projection", Auto::ACT_VIEWPROJ_MATRIX);

    add_program("diffuse", Ogre::GPT_FRAGMENT_PROGRAM, shading_glsl() + R"(
        uniform vec3 color;
        uniform vec3 sun;
        in vec3 world_normal;
        out vec4 pixel;
        void main() { pixel = shade(color, world_normal, sun); })")
        ->setNamedConstant("sun", to_ogre(towards_sun));
}

Ogre::MaterialPtr material_of(const std::string& vertex_program, std::size_t index, Color color) {
    auto material =
        Ogre::MaterialManager::getSingleton().create(fmt::format("{} {}", vertex_program, index), resource_group);
    Ogre::Pass* pass = material->getTechnique(0)->getPass(0);
    pass->setLightingEnabled(false);
    pass->setVertexProgram(vertex_program);
    pass->setFragmentProgram("diffuse");
    pass->getFragmentProgramParameters()->setNamedConstant("color", to_ogre(color.to_linear()));
    return material;
}

/// Its buffers keep a copy in memory, since static geometry reads them and the no-op driver cannot.
Ogre::MeshPtr mesh_of(const MeshData& mesh, std::size_t index) {
    constexpr auto usage = Ogre::HardwareBuffer::HBU_STATIC_WRITE_ONLY;
    std::vector<glm::vec3> attributes;
    for (const Vertex& vertex : mesh.vertices) attributes.insert(attributes.end(), {vertex.position, vertex.normal});
    const std::vector<std::uint16_t> indices(mesh.indices.begin(), mesh.indices.end());
    auto& buffers = Ogre::HardwareBufferManager::getSingleton();
    const auto vertex_buffer = buffers.createVertexBuffer(2 * sizeof(glm::vec3), mesh.vertices.size(), usage, true);
    const auto index_buffer =
        buffers.createIndexBuffer(Ogre::HardwareIndexBuffer::IT_16BIT, indices.size(), usage, true);
    vertex_buffer->writeData(0, vertex_buffer->getSizeInBytes(), attributes.data(), true);
    index_buffer->writeData(0, index_buffer->getSizeInBytes(), indices.data(), true);

    const Ogre::MeshPtr result =
        Ogre::MeshManager::getSingleton().createManual(fmt::format("mesh {}", index), resource_group);
    Ogre::SubMesh* part = result->createSubMesh();
    part->useSharedVertices = false;
    part->vertexData = new Ogre::VertexData;
    part->vertexData->vertexCount = mesh.vertices.size();
    part->vertexData->vertexDeclaration->addElement(0, 0, Ogre::VET_FLOAT3, Ogre::VES_POSITION);
    part->vertexData->vertexDeclaration->addElement(0, sizeof(glm::vec3), Ogre::VET_FLOAT3, Ogre::VES_NORMAL);
    part->vertexData->vertexBufferBinding->setBinding(0, vertex_buffer);
    part->indexData->indexBuffer = index_buffer;
    part->indexData->indexCount = indices.size();
    result->_setBounds({to_ogre(mesh.bounds().min), to_ogre(mesh.bounds().max)}, false);
    result->load();
    return result;
}

class OgreWorld final : public Contender {
public:
    OgreWorld(const Setup& setup, World world, Technique technique) : world_(std::move(world)), size_(setup.size) {
        start_engine();
        add_programs();
        for (std::size_t i = 0; i < world_.materials.size(); ++i) {
            entity_materials_.push_back(material_of("entity", i, world_.materials[i]));
            instance_materials_.push_back(material_of("instance", i, world_.materials[i]));
        }
        for (const MeshData& mesh : world_.meshes) meshes_.push_back(mesh_of(mesh, meshes_.size()));
        if (technique == Technique::static_geometry) {
            build_static_geometry();
            return;
        }
        for (const Thing& thing : world_.things) {
            const bool is_instanced = technique == Technique::instanced && thing.mesh < world_.shared_meshes;
            is_instanced ? add_instance(thing) : add_entity(thing);
        }
        // A static batch skips the culling and upload of each instance, which pays only where all are in view.
        for (const auto& [mesh, manager] : instance_managers_) manager->setBatchesAsStaticAndUpdate(world_.seen_whole);
    }

private:
    void start_engine() {
        log_.createLog("", true, false, true);
        root_ = std::make_unique<Ogre::Root>("", "", "");
        root_->loadPlugin(SHEAF_OGRE_PLUGINS "/RenderSystem_GL3Plus");
        root_->setRenderSystem(root_->getAvailableRenderers().at(0));
        root_->initialise(false);
        const Ogre::NameValuePairList hidden{{"hidden", "true"}};
        root_->createRenderWindow("context", 1, 1, false, &hidden)->setAutoUpdated(false);

        scene_ = root_->createSceneManager();  // with grouped nodes it is quicker here than the octree
        camera_ = scene_->createCamera("camera");
        camera_->setAutoAspectRatio(true);
        scene_->getRootSceneNode()->createChildSceneNode()->attachObject(camera_);
        const auto texture =
            Ogre::TextureManager::getSingleton().createManual("target", resource_group, Ogre::TEX_TYPE_2D, size_.x,
                                                              size_.y, 0, Ogre::PF_BYTE_RGBA, Ogre::TU_RENDERTARGET);
        target_ = texture->getBuffer()->getRenderTarget();
        const glm::vec3 clear = glm::vec3(background.r, background.g, background.b) / 255.0F;
        target_->addViewport(camera_)->setBackgroundColour(Ogre::ColourValue(clear.r, clear.g, clear.b));
    }

    Ogre::Entity* entity_of(const Thing& thing) {
        Ogre::Entity* entity = scene_->createEntity(meshes_[thing.mesh]);
        entity->setMaterial(entity_materials_[thing.material]);
        return entity;
    }

    void add_entity(const Thing& thing) {
        constexpr double group_metres = 120;
        const glm::ivec3 cell = glm::floor(thing.transform.position / group_metres);
        Ogre::SceneNode*& group = groups_[{cell.x, cell.z}];
        if (!group) group = scene_->getRootSceneNode()->createChildSceneNode();
        Ogre::SceneNode* node = group->createChildSceneNode();
        node->attachObject(entity_of(thing));
        place(node, thing.transform);
        if (world_.moves) moving_nodes_.emplace_back(&thing, node);
    }

    void add_instance(const Thing& thing) {
        // A batch is culled and uploaded whole, so each mesh and material gets several.
        const std::size_t kinds = world_.shared_meshes * world_.materials.size();
        const std::size_t batch_size = std::clamp<std::size_t>(world_.things.size() / kinds / 8, 16, 1024);
        Ogre::InstanceManager*& manager = instance_managers_[thing.mesh];
        if (!manager) {
            const std::string& name = meshes_[thing.mesh]->getName();
            manager = scene_->createInstanceManager(name, name, resource_group,
                                                    Ogre::InstanceManager::HWInstancingBasic, batch_size);
        }
        Ogre::InstancedEntity* instance =
            manager->createInstancedEntity(instance_materials_[thing.material]->getName());
        place(instance, thing.transform);
        if (world_.moves) moving_instances_.emplace_back(&thing, instance);
    }

    void build_static_geometry() {
        Ogre::StaticGeometry* geometry = scene_->createStaticGeometry("world");
        Bounds extent;
        for (const Thing& thing : world_.things) extent.add(thing.transform.position);
        // Larger regions are fewer draws, and smaller ones are culled more closely. Twelve across suits both.
        geometry->setRegionDimensions(Ogre::Vector3(std::max(60.0F, static_cast<float>(extent.size().x) / 12)));
        geometry->setOrigin({0, -10, 0});
        for (const Thing& thing : world_.things) {
            Ogre::Entity* entity = entity_of(thing);
            const auto& [position, rotation, scale] = thing.transform;
            geometry->addEntity(entity, to_ogre(position), to_ogre(rotation), to_ogre(scale));
            scene_->destroyEntity(entity);
        }
        geometry->build();
    }

    void prepare(int frame) override { world_.advance(frame); }

    void run(int frame) override {
        for (const auto& [thing, node] : moving_nodes_) node->setPosition(to_ogre(thing->transform.position));
        for (const auto& [thing, instance] : moving_instances_)
            instance->setPosition(to_ogre(thing->transform.position));
        const Camera camera = world_.camera_at(frame);
        place(camera_->getParentSceneNode(), {camera.position, camera.rotation});
        camera_->setFOVy(Ogre::Radian(camera.field_of_view));
        camera_->setNearClipDistance(camera.near_plane);
        camera_->setFarClipDistance(camera.far_plane);
        root_->renderOneFrame();
        finish_gl();
    }

    Image picture() override {
        Image image = Image::filled(size_, {});
        const Ogre::PixelBox pixels(size_.x, size_.y, 1, Ogre::PF_BYTE_RGBA, image.pixels.data());
        target_->copyContentsToMemory(pixels, pixels);
        return image;
    }

    std::optional<std::uint64_t> draw_calls() override { return target_->getStatistics().batchCount; }

    World world_;
    glm::ivec2 size_;
    Ogre::LogManager log_;
    std::unique_ptr<Ogre::Root> root_;
    Ogre::SceneManager* scene_ = nullptr;
    Ogre::Camera* camera_ = nullptr;
    Ogre::RenderTarget* target_ = nullptr;
    std::vector<Ogre::MaterialPtr> entity_materials_;
    std::vector<Ogre::MaterialPtr> instance_materials_;
    std::vector<Ogre::MeshPtr> meshes_;
    std::map<std::pair<int, int>, Ogre::SceneNode*> groups_;
    std::map<std::size_t, Ogre::InstanceManager*> instance_managers_;
    std::vector<std::pair<const Thing*, Ogre::SceneNode*>> moving_nodes_;
    std::vector<std::pair<const Thing*, Ogre::InstancedEntity*>> moving_instances_;
};

const AddWorldContender<OgreWorld> ogre_entities("ogre", Needs::display, "", Technique::entities);
const AddWorldContender<OgreWorld> ogre_instanced("ogre-instanced", Needs::display, "", Technique::instanced);
const AddWorldContender<OgreWorld> ogre_static("ogre-static", Needs::display, "city-moving",
                                               Technique::static_geometry);

}  // namespace
}  // namespace sheaf::bench
