#include "gl/sampler.hpp"

#include <array>

#include "gl/call.hpp"
#include "gl/context.hpp"

namespace sheaf::gl {
namespace {

/// `set_parameter` is that of samplers or of textures.
void apply_sampling(PFNGLSAMPLERPARAMETERIPROC set_parameter, GLuint name, const SamplerSettings& settings) {
    // A nearest sampler names a mip filter so that `texelFetch` may read any level.
    constexpr std::array shrinking{GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR, GL_LINEAR_MIPMAP_LINEAR};
    constexpr std::array wraps{GL_CLAMP_TO_EDGE, GL_REPEAT, GL_MIRRORED_REPEAT};
    const auto [filter, wrap_x, wrap_y] = settings.sampling;
    const GLint growing = filter == Filter::nearest ? GL_NEAREST : GL_LINEAR;
    call(set_parameter, name, GL_TEXTURE_MIN_FILTER,
         settings.first_level_only ? growing : shrinking.at(static_cast<std::size_t>(filter)));
    call(set_parameter, name, GL_TEXTURE_MAG_FILTER, growing);
    call(set_parameter, name, GL_TEXTURE_WRAP_S, wraps.at(static_cast<std::size_t>(wrap_x)));
    call(set_parameter, name, GL_TEXTURE_WRAP_T, wraps.at(static_cast<std::size_t>(wrap_y)));
}

}  // namespace

void set_own_sampling(const Texture& texture, const Sampling& sampling) {
    apply_sampling(glTextureParameteri, texture.name(), {sampling});
}

Sampler::Sampler(Context& context, const SamplerSettings& settings)
    : name_(context, ObjectKind::sampler, create_one(glCreateSamplers)), settings_(settings) {
    apply_sampling(glSamplerParameteri, name(), settings);
    const auto set = [this](GLenum parameter, GLint value) { call(glSamplerParameteri, name(), parameter, value); };
    if (const int anisotropy = std::min(settings.anisotropy, context.limits().anisotropy); anisotropy > 1) {
        set(GL_TEXTURE_MAX_ANISOTROPY, anisotropy);
    }
    if (settings.compare_depth) {
        set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        set(GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
}

}  // namespace sheaf::gl
