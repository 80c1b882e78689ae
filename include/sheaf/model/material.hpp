#pragma once

#include <memory>

#include <glm/mat3x2.hpp>

#include <sheaf/assets/image.hpp>
#include <sheaf/assets/sampling.hpp>
#include <sheaf/core/color.hpp>

namespace sheaf {

enum class AlphaMode {
    opaque,  ///< alpha is ignored
    mask,    ///< the surface is cut away where alpha is under `alpha_cutoff`
    blend,   ///< what lies behind shows through
};

enum class UvSet {
    first,   ///< `Vertex::uv`
    second,  ///< `MeshData::second_uvs`, or the first set in a mesh without them
};

/// An image laid over a surface.
struct TextureSlot {
    /// Null leaves the slot empty. Slots that point at one image share its GPU memory.
    std::shared_ptr<const Image> image{};
    Sampling sampling{.filter = Filter::mipmap, .wrap_x = Wrap::repeat, .wrap_y = Wrap::repeat};
    UvSet uv_set = UvSet::first;
    /// The image is read at `uv_transform * vec3(uv, 1)`.
    glm::mat3x2 uv_transform{1};
};

/// How a surface looks, in glTF's metallic-roughness model. Each texture multiplies the value that it stands beside.
struct Material {
    Color color = colors::white;
    TextureSlot texture{};

    float metallic = 0;
    float roughness = 1;
    /// Linear: roughness in green, metallic in blue.
    TextureSlot metallic_roughness_texture{};

    /// Multiplies x and y of the normal texture.
    float normal_scale = 1;
    /// Linear, in tangent space with +y up the image. It needs `MeshData::tangents`.
    TextureSlot normal_texture{};

    /// 0 ignores the occlusion texture, and 1 applies it in full.
    float occlusion_strength = 1;
    /// Linear, in red: how much of the surrounding light arrives.
    TextureSlot occlusion_texture{};

    /// The surface gives off `emissive`, as linear light, times `emissive_strength`.
    Color emissive = colors::black;
    float emissive_strength = 1;
    TextureSlot emissive_texture{};

    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    /// Shows `color` as it is, whatever the light.
    bool unlit = false;
};

}  // namespace sheaf
