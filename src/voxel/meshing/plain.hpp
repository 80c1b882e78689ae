#pragma once

#include <sheaf/voxel/mesher.hpp>

#include "voxel/meshing/block_table.hpp"

namespace sheaf::voxel {

/// Adds a quad for each face that shows, one cell at a time. This is what the greedy mesher is tested against.
void add_plain_quads(const PaddedChunk& chunk, const BlockTable& table, bool ambient_occlusion, ChunkMesh& mesh);

/// Adds, marked as hidden, the other faces of each cube that shows at least one.
void add_hidden_faces(const PaddedChunk& chunk, const BlockTable& table, ChunkMesh& mesh);

/// Adds the pieces of the shaped block in `cell`.
void add_pieces(const PaddedChunk& chunk, const BlockTable& table, glm::ivec3 cell, ChunkMesh& mesh);

}  // namespace sheaf::voxel
