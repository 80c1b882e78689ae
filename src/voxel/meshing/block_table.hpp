#pragma once

#include <array>
#include <vector>

#include <sheaf/voxel/block_types.hpp>

namespace sheaf::voxel {

/// How the mesher treats a block. The cubes have the numbers of their `Opacity`.
enum class Form : std::uint8_t { opaque_cube, cutout_cube, translucent_cube, shaped, nothing };

constexpr Form cube_form(Opacity opacity) {
    return static_cast<Form>(opacity);
}

/// Some of the blocks numbered under 256, laid out for a byte shuffle to look up: block n is bit `n / 16 % 8` of byte
/// `n % 16` in half `n / 128`.
struct ByteSet {
    alignas(16) std::array<std::array<std::uint8_t, 16>, 2> halves{};
};

/// What the mesher needs to know of every block number, whether or not it names a type.
class BlockTable {
public:
    explicit BlockTable(const BlockTypes& types);

    Form form(Block block) const { return forms_[block.id]; }
    bool has(Form form) const { return present_[static_cast<std::size_t>(form)]; }
    const ByteSet& low_blocks(Form form) const { return low_blocks_[static_cast<std::size_t>(form)]; }

    struct Shape {
        Opacity opacity = Opacity::opaque;
        std::uint32_t pieces = 0;
    };

    /// Only for a block of a known type.
    Shape shape(Block block) const { return shapes_[block.id]; }

private:
    std::array<Form, 65'536> forms_{};
    std::array<bool, 4> present_{};
    std::array<ByteSet, 4> low_blocks_{};
    std::vector<Shape> shapes_;
};

}  // namespace sheaf::voxel
