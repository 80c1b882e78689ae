#include <algorithm>

// Mode 21 is the library's smallest output: untextured quads of 20 bytes.
#define STBVOX_CONFIG_MODE 21
#define STB_VOXEL_RENDER_IMPLEMENTATION
#include <fmt/core.h>
#include <stb/stb_voxel_render.h>

#include <sheaf/core/error.hpp>

#include "../content.hpp"

namespace sheaf::bench {
namespace {

/// Its z, which runs fastest in memory, is the chunks' x.
class StbMeshing : public Contender {
public:
    StbMeshing(const Setup& setup, Ground ground, bool ambient_occlusion) : chunks_(ground_chunks(ground, setup)) {
        stbvox_init_mesh_maker(&maker_);
        stbvox_set_input_stride(&maker_, padded_size * padded_size, padded_size);
        for (std::size_t i = 0; ambient_occlusion && i < chunks_.size(); ++i) {
            // It makes occlusion by averaging light at each vertex. Filling that in is left out of its time.
            std::ranges::transform(chunks_[i], lighting_.emplace_back(padded_volume).begin(),
                                   [](std::uint8_t block) { return block == 0 ? 255 : 0; });
        }
        for (std::size_t i = 0; i < chunks_.size(); ++i) check_faces(i);
    }

    void run(int /*frame*/) override {
        for (std::size_t i = 0; i < chunks_.size(); ++i) mesh(i);
    }

private:
    int mesh(std::size_t chunk) {
        stbvox_reset_buffers(&maker_);
        stbvox_set_buffer(&maker_, 0, 0, vertices_.data(), std::span(vertices_).size_bytes());
        stbvox_set_buffer(&maker_, 0, 1, faces_.data(), std::span(faces_).size_bytes());
        stbvox_input_description& input = *stbvox_get_input_description(&maker_);
        input.blocktype = &chunks_[chunk][padded_index({0, 0, 0})];
        if (!lighting_.empty()) input.lighting = &lighting_[chunk][padded_index({0, 0, 0})];
        stbvox_set_input_range(&maker_, 0, 0, 0, chunk_size, chunk_size, chunk_size);
        stbvox_make_mesh(&maker_);
        return stbvox_get_quad_count(&maker_, 0);
    }

    /// Its quads, one a face, must add up to the area of Sheaf's.
    void check_faces(std::size_t chunk) {
        ChunkMesh merged;
        Mesher(ground_types()).mesh({.blocks = chunks_[chunk]}, merged);
        int area = 0;
        for (const BlockFace face : all_faces) {
            for (const Quad quad : merged.group(Opacity::opaque, face)) area += quad.size().x * quad.size().y;
        }
        if (const int faces = mesh(chunk); faces != area)
            throw Error(fmt::format("stb makes {} faces, and Sheaf {}", faces, area));
    }

    static constexpr std::size_t most_faces = std::size_t{4} * chunk_volume;

    std::vector<std::vector<std::uint8_t>> chunks_, lighting_;
    std::vector<std::uint32_t> vertices_ = std::vector<std::uint32_t>(4 * most_faces);
    std::vector<std::uint32_t> faces_ = std::vector<std::uint32_t>(most_faces);
    stbvox_mesh_maker maker_{};
};

const AddContender stb_mesh("mesh", "stb", make<StbMeshing>(Ground::hills, false));
const AddContender stb_mesh_ao("mesh-ao", "stb", make<StbMeshing>(Ground::hills, true));
const AddContender stb_mesh_noise("mesh-noise", "stb", make<StbMeshing>(Ground::white_noise, true));

}  // namespace
}  // namespace sheaf::bench
