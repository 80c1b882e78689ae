#include <algorithm>

#include <sheaf/core/error.hpp>
#include <sheaf/voxel/mesher.hpp>

#include "voxel/meshing/greedy.hpp"
#include "voxel/meshing/plain.hpp"

namespace sheaf {
namespace {

void sort_translucent_faces(ChunkMesh& mesh) {
    for (const BlockFace face : all_faces) {
        const int axis = axis_of(face);
        const int sign = normal_of(face)[axis];
        std::ranges::sort(mesh.group(Opacity::translucent, face), {},
                          [&](Quad quad) { return sign * quad.cell()[axis]; });
    }
}

void cast_shadows_with(const ChunkMesh& merged, ChunkMesh& plain) {
    for (const Opacity opacity : {Opacity::opaque, Opacity::cutout}) {
        for (const BlockFace face : all_faces) {
            std::vector<Quad>& quads = plain.group(opacity, face);
            for (Quad& quad : quads) quad.place |= Quad::no_shadow_flag;
            for (const Quad quad : merged.group(opacity, face))
                quads.push_back({quad.place | Quad::hidden_flag, quad.look});
        }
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
    const voxel::GreedyJob job{chunk, state_->table, options.ambient_occlusion, state_->scratch, mesh};
    if (options.greedy || options.merged_shadows) voxel::add_greedy_quads(job);
    if (!options.greedy) {
        ChunkMesh plain;
        voxel::add_plain_quads(chunk, state_->table, options.ambient_occlusion, plain);
        if (options.merged_shadows) cast_shadows_with(mesh, plain);
        mesh = std::move(plain);
    }
    if (!options.hidden_faces) voxel::add_hidden_faces(chunk, state_->table, mesh);
    sort_translucent_faces(mesh);
}

}  // namespace sheaf
