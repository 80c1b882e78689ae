#pragma once

#include <memory>

#include <sheaf/assets/image.hpp>
#include <sheaf/assets/sampling.hpp>
#include <sheaf/core/color.hpp>

namespace sheaf {

enum class AlphaMode {
    opaque,  ///< alpha is ignored
    mask,    ///< the surface is cut away where alpha is under `alpha_cutoff`
    blend,   ///< what lies behind shows through
};

/// How a surface looks.
struct Material {
    Color color = colors::white;
    /// Multiplies `color`. Materials that point at one image share its GPU memory.
    std::shared_ptr<const Image> texture{};
    Sampling sampling{.filter = Filter::mipmap, .wrap_x = Wrap::repeat, .wrap_y = Wrap::repeat};
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;
    /// Shows `color` as it is, whatever the light.
    bool unlit = false;
};

}  // namespace sheaf
