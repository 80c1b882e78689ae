#pragma once

#include <sheaf/voxel/mesher.hpp>

#include "voxel/meshing/block_table.hpp"

namespace sheaf::voxel {

inline constexpr int padded_rows = padded_size * padded_size;

/// The rows that passes run over: every layer of the chunk proper, which makes a whole number of the widest vectors.
/// The padding rows among them hold no faces.
inline constexpr int first_row = padded_size;
inline constexpr int end_row = padded_rows - padded_size;

/// One bit for each cell: a word for each row of a padded chunk, with bit x standing for the cell at x.
class RowBits {
public:
    std::uint32_t& operator[](std::ptrdiff_t row) { return words_[row + margin]; }
    const std::uint32_t& operator[](std::ptrdiff_t row) const { return words_[row + margin]; }

private:
    /// It lets a padding row look at its neighbours too, and starts `first_row` on a cache line.
    static constexpr int margin = 14;
    alignas(64) std::array<std::uint32_t, padded_rows + 2 * margin> words_{};
};

/// The greedy mesher's working memory. A quad's width runs along the axis u, and its height along v.
struct GreedyScratch {
    /// Whether the cell at x - 1, x and x + 1 is an opaque cube.
    std::array<RowBits, 3> opaque;
    /// The blocks of the form being meshed, with the padding and without.
    RowBits of_form, drawn;
    /// For each axis, whether a cell holds the same block as the one before it.
    std::array<RowBits, 3> same_block;

    /// The faces that show, in the direction being meshed.
    RowBits faces;
    /// Those whose occlusion does not change along u, and along v.
    RowBits even_u, even_v;
    /// Those that may share a quad with the face before them along u, and along v.
    RowBits joins_u, joins_v;
    /// The last face of each run along u that lies exactly on a like run.
    RowBits stacked;
    /// The last face of each quad. Earlier passes keep their working here.
    RowBits corners;

    /// The rows in which a drawn cube has a neighbour that is not opaque.
    std::array<std::uint32_t, padded_rows> exposed_rows{};
    std::size_t exposed_count = 0;
    /// The rows that still have a quad to give.
    std::array<std::uint32_t, padded_rows> open_rows{};
    std::array<Quad, chunk_volume> quads{};
};

struct GreedyJob {
    const PaddedChunk& chunk;
    const BlockTable& table;
    bool ambient_occlusion;
    GreedyScratch& scratch;
    ChunkMesh& mesh;
};

/// Adds quads that cover exactly the faces of `add_plain_quads`, using the widest vectors that the CPU has.
void add_greedy_quads(const GreedyJob& job);

}  // namespace sheaf::voxel
