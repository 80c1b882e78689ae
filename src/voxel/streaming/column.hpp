#pragma once

#include <memory>
#include <vector>

#include <sheaf/voxel/stream.hpp>

namespace sheaf::voxel {

/// Names a stack of chunks whose cells are `1 << level` metres wide, as `MeshKey` names one of them.
struct ColumnKey {
    int x = 0;
    int z = 0;
    int level = 0;

    int step() const { return 1 << level; }
    ColumnKey beside(int along_x, int along_z) const { return {x + along_x, z + along_z, level}; }
    ColumnKey parent() const { return {x >> 1, z >> 1, level + 1}; }

    std::array<ColumnKey, 4> children() const {
        const ColumnKey first{2 * x, 2 * z, level - 1};
        return {first, first.beside(1, 0), first.beside(0, 1), first.beside(1, 1)};
    }

    /// Itself and the eight around it, with x running fastest.
    std::array<ColumnKey, 9> neighborhood() const;

    /// Its chunks within `limits`, counted at its own level. Empty if it is outside them.
    CellBox chunks(const CellBox& limits) const;

    friend bool operator==(ColumnKey, ColumnKey) = default;
};

struct ColumnKeyHash {
    std::size_t operator()(ColumnKey key) const noexcept { return CellHash()({key.x, key.level, key.z}); }
};

/// The columns of one level that hold a part of `cells`.
template <typename Visit>
void for_each_column(const CellBox& cells, int level, const Visit& visit) {
    if (cells.empty()) return;
    CellBox chunks = CellBox{cells.min >> level, ((cells.max - 1) >> level) + 1}.chunks();
    chunks.max.y = chunks.min.y + 1;
    chunks.for_each([&](glm::ivec3 chunk) { visit(ColumnKey{chunk.x, chunk.z, level}); });
}

/// A chunk, with what light needs to know of it.
class SurveyedChunk {
public:
    struct Glow {
        glm::ivec3 cell;
        int light;
    };

    SurveyedChunk(std::shared_ptr<const Chunk> chunk, const BlockTypes& types);

    const std::shared_ptr<const Chunk>& chunk() const { return chunk_; }
    bool is_air() const { return chunk_->palette().size() == 1 && !chunk_->palette()[0]; }
    bool is_all_opaque() const { return opaque_.empty() && every_row_ != 0; }

    /// Bit x is set where there is an opaque cube.
    std::uint32_t opaque_row(int y, int z) const { return opaque_.empty() ? every_row_ : opaque_[y * chunk_size + z]; }
    bool is_opaque(glm::ivec3 cell) const { return (opaque_row(cell.y, cell.z) >> cell.x & 1U) != 0; }
    std::span<const Glow> glows() const { return glows_; }

    std::size_t memory_bytes() const;

private:
    std::shared_ptr<const Chunk> chunk_;
    std::vector<std::uint32_t> opaque_;
    std::uint32_t every_row_ = 0;
    std::vector<Glow> glows_;
};

/// A stack of chunks that never changes, so that any thread may read it. Heights count from its own bottom.
class Column {
public:
    using Chunks = std::vector<std::shared_ptr<const SurveyedChunk>>;

    explicit Column(Chunks chunks);

    const Chunks& chunks() const { return chunks_; }

    /// Null above and below it.
    const SurveyedChunk* chunk(int y) const { return y >= 0 && y < std::ssize(chunks_) ? chunks_[y].get() : nullptr; }

    /// The lowest cell that has no opaque cube in or above it.
    int sky_floor(int x, int z) const { return sky_floors_[z * chunk_size + x]; }

    std::size_t memory_bytes() const { return memory_bytes_; }

private:
    Chunks chunks_;
    std::array<std::int16_t, chunk_area> sky_floors_{};
    std::size_t memory_bytes_ = sizeof(Column);
};

/// The columns of `ColumnKey::neighborhood`.
struct Neighborhood {
    std::array<std::shared_ptr<const Column>, 9> columns;

    /// The column that holds a cell, given relative to the middle column.
    const Column& column_at(int x, int z) const { return *columns[4 + (x >> 5) + 3 * (z >> 5)]; }
    const SurveyedChunk* chunk_at(glm::ivec3 cell) const { return column_at(cell.x, cell.z).chunk(cell.y >> 5); }
    int sky_floor(int x, int z) const { return column_at(x, z).sky_floor(x & 31, z & 31); }
};

/// Generates a column and lays the stored chunks over it.
std::shared_ptr<const Column> load_column(ColumnKey key, const StreamOptions& options, const WorldStore& store);

}  // namespace sheaf::voxel
