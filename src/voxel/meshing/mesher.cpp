#include <algorithm>

#include <sheaf/core/error.hpp>
#include <sheaf/voxel/mesher.hpp>

#include "voxel/meshing/greedy.hpp"
#include "voxel/meshing/plain.hpp"

namespace sheaf {
namespace {

void sort_translucent_faces(ChunkMesh& mesh) {
    for (const Face face : all_faces) {
        const int axis = axis_of(face);
        const int sign = normal_of(face)[axis];
        std::ranges::sort(mesh.group(Opacity::translucent, face), {},
                          [&](Quad quad) { return sign * quad.cell()[axis]; });
    }
}

}  // namespace

struct Mesher::State {
    explicit State(const BlockTypes& types) : table(types) {}

    voxel::BlockTable table;
    voxel::GreedyScratch scratch;
};

Mesher::Mesher(const BlockTypes& types) : state_(std::make_unique<State>(types)) {}
Mesher::~Mesher() = default;
Mesher::Mesher(Mesher&& other) noexcept = default;
Mesher& Mesher::operator=(Mesher&& other) noexcept = default;

void Mesher::mesh(const PaddedChunk& chunk, ChunkMesh& mesh, const MeshOptions& options) {
    const auto fits = [](std::span<const std::uint8_t> bytes) {
        return bytes.empty() || bytes.size() == padded_volume;
    };
    if (chunk.blocks.size() != padded_volume || !fits(chunk.high_bytes) || !fits(chunk.light)) {
        throw Error("each array of a padded chunk needs 34 x 34 x 34 bytes");
    }
    mesh.clear();
    if (options.greedy) {
        voxel::add_greedy_quads({chunk, state_->table, options.ambient_occlusion, state_->scratch, mesh});
    } else {
        voxel::add_plain_quads(chunk, state_->table, options.ambient_occlusion, mesh);
    }
    if (!options.hidden_faces) voxel::add_hidden_faces(chunk, state_->table, mesh);
    sort_translucent_faces(mesh);
}

}  // namespace sheaf
