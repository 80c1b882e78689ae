#include "voxel/meshing/plain.hpp"

#include <algorithm>

namespace sheaf::voxel {
namespace {

/// Answers questions about single cells.
struct CellReader {
    const PaddedChunk& chunk;
    const BlockTable& table;

    Block block(glm::ivec3 cell) const { return chunk.block_at(padded_index(cell)); }
    bool is_opaque(glm::ivec3 cell) const { return table.form(block(cell)) == Form::opaque_cube; }

    bool shows(glm::ivec3 cell, BlockFace face) const {
        const glm::ivec3 front = cell + normal_of(face);
        return !is_opaque(front) && block(front) != block(cell);
    }

    std::uint32_t occlusion(glm::ivec3 front, BlockFace face) const {
        std::uint32_t corners = 0;
        for (int corner = 0; corner < 4; ++corner) {
            glm::ivec3 across{0};
            glm::ivec3 along{0};
            across[width_axis(face)] = corner % 2 == 0 ? -1 : 1;
            along[height_axis(face)] = corner / 2 == 0 ? -1 : 1;
            const int sides = int{is_opaque(front + across)} + int{is_opaque(front + along)};
            corners |= (sides == 2 ? 3 : sides + int{is_opaque(front + across + along)}) << 2 * corner;
        }
        return corners;
    }
};

}  // namespace

void add_plain_quads(const PaddedChunk& chunk, const BlockTable& table, bool ambient_occlusion, ChunkMesh& mesh) {
    const CellReader cells{chunk, table};
    CellBox::of_chunk({0, 0, 0}).for_each([&](glm::ivec3 cell) {
        const Block block = cells.block(cell);
        if (table.form(block) == Form::shaped) add_pieces(chunk, table, cell, mesh);
        if (table.form(block) >= Form::shaped) return;
        for (const BlockFace face : all_faces) {
            if (!cells.shows(cell, face)) continue;
            const glm::ivec3 front = cell + normal_of(face);
            const std::uint32_t occlusion = ambient_occlusion ? cells.occlusion(front, face) : 0;
            const std::uint32_t look = Quad::look_of(block, occlusion, chunk.light_at(padded_index(front)));
            mesh.group(table.shape(block).opacity, face).push_back({Quad::place_of(cell, face), look});
        }
    });
}

void add_hidden_faces(const PaddedChunk& chunk, const BlockTable& table, ChunkMesh& mesh) {
    const CellReader cells{chunk, table};
    CellBox::of_chunk({0, 0, 0}).for_each([&](glm::ivec3 cell) {
        const Block block = cells.block(cell);
        const auto shows = [&](BlockFace face) { return cells.shows(cell, face); };
        if (table.form(block) >= Form::shaped || std::ranges::none_of(all_faces, shows)) return;
        for (const BlockFace face : all_faces) {
            const Quad quad{Quad::place_of(cell, face) | Quad::hidden_flag | Quad::no_shadow_flag,
                            Quad::look_of(block, 0, 0)};
            if (!shows(face)) mesh.group(table.shape(block).opacity, face).push_back(quad);
        }
    });
}

void add_pieces(const PaddedChunk& chunk, const BlockTable& table, glm::ivec3 cell, ChunkMesh& mesh) {
    const Block block = chunk.block_at(padded_index(cell));
    const BlockTable::Shape shape = table.shape(block);
    const std::uint32_t look = Quad::look_of(block, 0, chunk.light_at(padded_index(cell)));
    for (std::uint32_t piece = 0; piece < shape.pieces; ++piece) {
        const std::uint32_t place = Quad::place_of(cell) | Quad::piece_flag | piece << Quad::width_shift;
        mesh.group(shape.opacity, std::nullopt).push_back({place, look});
    }
}

}  // namespace sheaf::voxel
