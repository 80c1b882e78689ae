#include "subjects/city/city.hpp"

#include "subjects/city/buildings.hpp"
#include "subjects/city/props.hpp"
#include "subjects/scene_subject.hpp"

namespace sheaf::subjects {
namespace {

/// Past this many, blocks repeat, so that a city of a million objects fits in memory.
constexpr int most_block_meshes = 1000;
constexpr int facade_count = 96;

/// The camera goes round these blocks, starting up the road at x = 0 towards -z.
constexpr glm::ivec2 circuit_blocks{2, 7};

constexpr std::array car_colors{Color::hex(0xd8432f), Color::hex(0xf2c230), Color::hex(0x3f7fc1),
                                Color::hex(0xf3f1ec), Color::hex(0x4fa08b), Color::hex(0x9aa3ad)};

/// The middle of the road, `metres` round the circuit.
glm::dvec3 on_circuit(double metres) {
    const glm::dvec2 size = glm::dvec2(circuit_blocks) * double{block_pitch};
    const double along = glm::mod(metres, 2 * (size.x + size.y));
    const auto leg = [&](double start, double length) { return glm::clamp(along - start, 0.0, length); };
    return {leg(size.y, size.x) - leg(2 * size.y + size.x, size.x), 0, leg(size.y + size.x, size.y) - leg(0, size.y)};
}

/// The same with its corners rounded.
glm::dvec3 on_flight(double metres) {
    glm::dvec3 sum{0};
    for (int step = -20; step <= 20; ++step) sum += on_circuit(metres + step * 0.4);
    return sum / 41.0;
}

class City final : public SceneSubject {
public:
    City(const Device& device, const SubjectOptions& options) : SceneSubject(device, options), dice_(options.seed) {
        const int count = options.count.value_or(2400);
        const auto props = static_cast<int>(std::int64_t{count} * 19 / 24);
        blocks_ = std::max(count - props - 1, 0);
        side_ = static_cast<int>(std::ceil(std::sqrt(blocks_)));
        set_weather();
        if (count > 0) add_ground();
        add_blocks();
        add_props(props);
    }

private:
    float width() const { return static_cast<float>(side_ + 2 * circuit_blocks.y) * block_pitch; }

    glm::ivec2 cell_of(int block) const {
        return glm::ivec2(block % side_, block / side_) - side_ / 2 - glm::ivec2(0, side_ / 8);
    }

    static glm::dvec3 middle_of(glm::ivec2 cell) {
        return glm::dvec3(cell.x + 0.5, 0, cell.y + 0.5) * double{block_pitch};
    }

    void set_weather() {
        scene().sun() = {.direction = {-0.44F, -0.7F, -0.5F}, .color = Color::hex(0xfff0dc), .intensity = 3};
        scene().sky() = {.zenith = Color::hex(0x62a0ea),
                         .horizon = Color::hex(0xe9eef2),
                         .ground = Color::hex(0xb5a591),
                         .intensity = 0.85F};
        scene().fog() = {.half_distance = 520, .start = 30};
    }

    void add_ground() {
        const MaterialId asphalt = scene().create_material({.color = Color::hex(0x7a7774), .roughness = 0.9F});
        scene().add(scene().plane(), {.scale = glm::vec3(width() * 1.4F)},
                    {.material = asphalt, .casts_shadow = false});
    }

    void add_blocks() {
        std::vector<MaterialId> facades;
        std::vector<Model> models;
        for (int block = 0; block < std::min(blocks_, most_block_meshes); ++block) {
            if (block < facade_count) facades.push_back(scene().create_material(make_facade(64 << (block % 4), dice_)));
            const int storeys = dice_.chance(0.18F) ? dice_.between(9, 20) : dice_.between(2, 6);
            models.push_back(scene().load(make_block(storeys, dice_), facades[block % facade_count]));
        }
        for (int block = 0; block < blocks_; ++block) {
            scene().add(block < most_block_meshes ? models[block] : dice_.pick(models),
                        {.position = middle_of(cell_of(block))});
        }
    }

    /// Props take free spots along the kerbs. Half of the first ones go to the blocks beside the circuit.
    void add_props(int count) {
        const std::vector<Prop> props = make_props();
        std::vector<Model> models;
        std::vector<double> weights;
        for (const Prop& prop : props) {
            models.push_back(scene().load(prop.mesh, {.roughness = prop.painted ? 0.3F : 0.8F}));
            weights.push_back(prop.weight);
        }
        std::vector<int> beside_circuit;
        for (int block = 0; block < blocks_; ++block) {
            if (PixelRect{{-1, -circuit_blocks.y - 1}, circuit_blocks + 2}.contains(cell_of(block)))
                beside_circuit.push_back(block);
        }

        std::discrete_distribution<std::size_t> choose_prop(weights.begin(), weights.end());
        std::vector<std::uint64_t> taken(std::max(blocks_, 1));
        for (int placed = 0, tries = 0; placed < count; ++tries) {
            const std::size_t kind = choose_prop(dice_.engine());
            const bool nearby = placed < 1900 && placed % 2 == 0 && !beside_circuit.empty() && tries < 20;
            const int block = nearby ? dice_.pick(beside_circuit) : dice_.between(0, std::max(blocks_ - 1, 0));
            const bool parked = props[kind].place == Prop::Place::road;
            const int side = dice_.between(0, 3);
            const int spot = parked ? dice_.between(0, 2) : dice_.between(3, 9);
            const std::uint64_t bit = std::uint64_t{1} << (side * 10 + spot);
            if ((taken[block] & bit) != 0 && tries < 100) continue;
            taken[block] |= bit;

            constexpr float kerb = (road_width - block_pitch) / 2;
            const glm::vec3 offset = parked ? glm::vec3(kerb - 1.3F, 0, static_cast<float>(spot - 1) * 6)
                                            : glm::vec3(kerb + 0.9F, kerb_height, static_cast<float>(spot - 6) * 3.4F);
            const glm::quat facing = turn(static_cast<float>(side) * glm::half_pi<float>());
            const glm::dvec3 middle = blocks_ > 0 ? middle_of(cell_of(block)) : glm::dvec3(0);
            scene().add(models[kind],
                        {middle + glm::dvec3(facing * offset), facing, glm::vec3(dice_.between(0.92F, 1.1F))},
                        {.color = props[kind].painted ? dice_.pick(car_colors) : colors::white});
            ++placed;
            tries = 0;
        }
    }

    Camera camera_at(int frame, float /*aspect*/) const override {
        constexpr double metres_per_second = 6;
        const double seconds = seconds_at(frame);
        const double metres = 220 + seconds * metres_per_second;
        const glm::dvec3 eye = on_flight(metres) + glm::dvec3(0, 3.2, 0);
        Camera camera = Camera::look_at(eye, on_flight(metres + 12) + glm::dvec3(0, 4.4, 0));
        camera.rotation = turn(0.16F * static_cast<float>(std::cos(seconds * 0.4))) * camera.rotation;
        camera.far_plane = 2 * width();
        return camera;
    }

    Dice dice_;
    int blocks_ = 0;
    int side_ = 0;
};

}  // namespace

std::unique_ptr<Subject> open_city(const Device& device, const SubjectOptions& options) {
    return std::make_unique<City>(device, options);
}

}  // namespace sheaf::subjects
