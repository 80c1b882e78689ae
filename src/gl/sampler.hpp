#pragma once

#include <sheaf/assets/sampling.hpp>

#include "gl/texture.hpp"

namespace sheaf::gl {

struct SamplerSettings {
    Sampling sampling{};
    /// The most samples along a slope, where the driver has anisotropic filtering.
    int anisotropy = 1;
    /// For a shadow sampler: a lookup gives 1 where its reference is at or above the stored depth.
    bool compare_depth = false;
    /// For a host's texture with no mip levels, which reads as black through any filter that names them.
    bool first_level_only = false;

    friend bool operator==(const SamplerSettings&, const SamplerSettings&) = default;
};

/// `Context::sampler` shares one of these for each setting.
class Sampler {
public:
    Sampler(Context& context, const SamplerSettings& settings);

    std::uint32_t name() const { return name_.get(); }
    const SamplerSettings& settings() const { return settings_; }

private:
    Name name_;
    SamplerSettings settings_;
};

/// Sets how a texture is read where no sampler is bound, as in a host's drawing.
void set_own_sampling(const Texture& texture, const Sampling& sampling);

}  // namespace sheaf::gl
