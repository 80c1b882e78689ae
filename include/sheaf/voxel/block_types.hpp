#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/mat3x3.hpp>

#include <sheaf/assets/image.hpp>
#include <sheaf/core/bounds.hpp>
#include <sheaf/voxel/grid.hpp>

namespace sheaf {

/// What fills a cell: a type of block in one orientation, as `BlockTypes` numbers them. The default is air.
struct Block {
    std::uint16_t id = 0;

    constexpr explicit operator bool() const { return id != 0; }
    friend constexpr bool operator==(Block, Block) = default;
};

inline constexpr Block air{};

/// Sky light and block light run from 0 to this, and lose 1 with each cell that they spread.
inline constexpr int full_light = 15;

/// One of the 24 ways in which a block can lie: it is turned about y, then tipped so that its top faces `top`.
struct Orientation {
    BlockFace top = BlockFace::up;
    /// Anticlockwise from above; any number is taken modulo 4.
    int quarter_turns = 0;

    glm::mat3 rotation() const;
    friend bool operator==(Orientation, Orientation) = default;
};

enum class Opacity : std::uint8_t {
    opaque,       ///< as a cube, it hides its neighbours' faces and stops light
    cutout,       ///< cut away where alpha is under a half, like leaves
    translucent,  ///< blended over what lies behind, like water
};

/// Which orientations a type has. Each takes one of the 65,536 block numbers.
enum class Turning : std::uint8_t { none, upright, any };

/// A piece of a block that is not a cube. A triangle repeats its last corner.
struct ShapeQuad {
    /// Within the cell, from 0 to 1, and anticlockwise as seen from the front.
    std::array<glm::vec3, 4> corners{};
    std::array<glm::vec2, 4> uvs{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    /// Which of the type's textures it shows.
    BlockFace texture = BlockFace::south;
    /// Zero takes the quad's own normal.
    glm::vec3 normal{0};
};

using BlockShape = std::vector<ShapeQuad>;

/// Two upright diagonal sheets, seen from both sides and lit like the ground: grass, flowers.
BlockShape cross_shape();

/// A box within the cell, showing the parts of the textures that it covers: slabs, posts, torches.
BlockShape box_shape(glm::vec3 min, glm::vec3 max);

/// A texture for each `BlockFace`; null leaves the face in plain colour.
using FaceTextures = std::array<std::shared_ptr<const Image>, 6>;

FaceTextures face_textures(const Image& every_face);
FaceTextures face_textures(const Image& top, const Image& sides, const Image& bottom);

struct BlockType {
    /// What saved worlds know it by: 1 to 255 bytes.
    std::string name{};
    /// Multiplies the textures.
    Color color = colors::white;
    FaceTextures textures{};
    Opacity opacity = Opacity::opaque;
    /// The block light that it gives off, up to `full_light`. A block that glows is also drawn bright.
    int glow = 0;
    float roughness = 1;
    float metallic = 0;
    /// Up to 1,024 quads. Empty is a cube.
    BlockShape shape{};
    /// Whether it stops a swept box.
    bool solid = true;
    Turning turning = Turning::none;
};

/// The kinds of block in a world. Air is always there, as "air".
class BlockTypes {
public:
    BlockTypes();

    /// Returns the new type's upright block. Throws `Error` if the name is taken or a value is out of range.
    Block add(BlockType type);

    std::optional<Block> find(std::string_view name) const;

    /// The same type of block, lying another way. A type keeps as much of `orientation` as its `turning` allows.
    Block turned(Block block, Orientation orientation) const;

    /// Throws `Error` for a block that was not added here, as every function that takes a block does.
    void check(Block block) const { state(block); }

    const BlockType& operator[](Block block) const { return types_[state(block).type]; }
    Orientation orientation(Block block) const { return state(block).orientation; }
    /// The box, within the cell, that rays and swept boxes meet.
    const Bounds& bounds(Block block) const { return state(block).bounds; }
    /// Whether it is an opaque cube.
    bool fills_cell(Block block) const { return state(block).fills_cell; }
    /// Its shape, as it lies.
    BlockShape shape(Block block) const;

    /// Blocks are numbered from 0 up to this.
    std::size_t block_count() const { return states_.size(); }

private:
    struct State {
        std::size_t type = 0;
        Block upright{};
        Orientation orientation{};
        Bounds bounds{};
        bool fills_cell = false;
    };

    const State& state(Block block) const;

    std::vector<BlockType> types_;
    std::vector<State> states_;
    std::map<std::string, Block, std::less<>> by_name_;
};

}  // namespace sheaf
