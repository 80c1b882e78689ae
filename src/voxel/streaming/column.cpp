#include "voxel/streaming/column.hpp"

#include <algorithm>
#include <bit>

#include <sheaf/profile/zone.hpp>

namespace sheaf::voxel {
namespace {

/// Shrinks a stored chunk into a draft. A coarse cell takes the block at its middle.
void lay_over(const PlacedChunk& stored, const ColumnDraft& draft) {
    const CellBox box = CellBox::of_chunk(stored.position).moved(-draft.origin);
    const int half = draft.step / 2;
    const auto first_cell_from = [&](glm::ivec3 metres) { return (metres - half + draft.step - 1) / draft.step; };
    CellBox{first_cell_from(box.min), first_cell_from(box.max)}.for_each(
        [&](glm::ivec3 cell) { draft[cell] = stored.chunk->get(cell * draft.step + half); });
}

}  // namespace

std::array<ColumnKey, 9> ColumnKey::neighborhood() const {
    std::array<ColumnKey, 9> keys;
    for (int i = 0; i < 9; ++i) keys[i] = beside(i % 3 - 1, i / 3 - 1);
    return keys;
}

CellBox ColumnKey::chunks(const CellBox& limits) const {
    const CellBox all{chunk_of(limits.min) >> level, (chunk_of(limits.max - 1) >> level) + 1};
    const CellBox own = all.intersection({{x, all.min.y, z}, {x + 1, all.max.y, z + 1}});
    return own.empty() ? CellBox{} : own;
}

SurveyedChunk::SurveyedChunk(std::shared_ptr<const Chunk> chunk, const BlockTypes& types) : chunk_(std::move(chunk)) {
    const auto fills_cell = [&](Block block) { return types.fills_cell(block); };
    const auto glows = [&](Block block) { return types[block].glow > 0; };
    if (std::ranges::all_of(chunk_->palette(), fills_cell)) {
        every_row_ = ~0U;
    } else if (std::ranges::any_of(chunk_->palette(), fills_cell)) {
        const auto rows = chunk_->mask(fills_cell);
        opaque_.assign(rows.begin(), rows.end());
    }
    if (std::ranges::none_of(chunk_->palette(), glows)) return;
    for (int row = 0; std::uint32_t left : chunk_->mask(glows)) {
        for (; left != 0; left &= left - 1) {
            const glm::ivec3 cell{std::countr_zero(left), row / chunk_size, row % chunk_size};
            glows_.push_back({cell, types[chunk_->get(cell)].glow});
        }
        ++row;
    }
}

std::size_t SurveyedChunk::memory_bytes() const {
    return sizeof(*this) + chunk_->memory_bytes() + std::span(opaque_).size_bytes() + glows().size_bytes();
}

Column::Column(Chunks chunks) : chunks_(std::move(chunks)) {
    for (const auto& chunk : chunks_) memory_bytes_ += chunk->memory_bytes();
    for (int z = 0; z < chunk_size; ++z) {
        std::uint32_t open = ~0U;
        for (int y = static_cast<int>(chunks_.size()) * chunk_size - 1; y >= 0 && open != 0; --y) {
            const std::uint32_t opaque = chunks_[y / chunk_size]->opaque_row(y % chunk_size, z);
            for (std::uint32_t left = open & opaque; left != 0; left &= left - 1) {
                sky_floors_[z * chunk_size + std::countr_zero(left)] = static_cast<std::int16_t>(y + 1);
            }
            open &= ~opaque;
        }
    }
}

std::shared_ptr<const Column> load_column(ColumnKey key, const StreamOptions& options, const WorldStore& store) {
    const Zone zone("load voxels");
    const CellBox positions = key.chunks(options.limits);
    std::vector<Block> blocks(static_cast<std::size_t>(positions.size().y) * chunk_volume);
    if (!positions.empty()) {
        const ColumnDraft draft{positions.min * chunk_size * key.step(), key.step(), blocks};
        if (options.generator) options.generator(draft);
        const CellBox stored_positions{positions.min * key.step(), positions.max * key.step()};
        for (const PlacedChunk& stored : store.chunks(stored_positions)) lay_over(stored, draft);
    }
    Column::Chunks chunks;
    for (std::span<const Block> rest = blocks; !rest.empty(); rest = rest.subspan(chunk_volume)) {
        const auto chunk = std::make_shared<const Chunk>(rest.first<chunk_volume>());
        chunks.push_back(std::make_shared<const SurveyedChunk>(chunk, store.types()));
    }
    return std::make_shared<const Column>(std::move(chunks));
}

}  // namespace sheaf::voxel
