#include "canvas/user_shader.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

#include "canvas/programs.hpp"
#include "gl/context.hpp"

namespace sheaf::canvas {
namespace {

gl::UniformType type_of(const UniformValue& value) {
    using enum gl::UniformType;
    constexpr std::array<gl::UniformType, std::variant_size_v<UniformValue>> types{float1, int1,    float2, float3,
                                                                                   float4, matrix4, float4, sampler};
    return types[value.index()];
}

UniformValue as_glsl_sees(const UniformValue& value) {
    const Color* color = std::get_if<Color>(&value);
    if (!color) return value;
    const auto [r, g, b, a] = color->premultiplied();
    return glm::vec4(r, g, b, a) / 255.0F;
}

}  // namespace

UserShader::UserShader(gl::Context& context, std::string_view source)
    : source_(source), program_(compile_with_user_code(context, source)), uniforms_(program_.uniforms()) {
    std::erase_if(uniforms_, [](const gl::Uniform& uniform) { return uniform.name.starts_with("sheaf_"); });
    values_.resize(uniforms_.size());
    constexpr int most_samplers = gl::StateCache::units - static_cast<int>(Unit::first_of_user);
    if (std::ranges::count(uniforms_, gl::UniformType::sampler, &gl::Uniform::type) > most_samplers) {
        throw Error(fmt::format("a canvas shader can have at most {} samplers", most_samplers));
    }
}

void UserShader::set(std::string_view name, const UniformValue& value) {
    const auto uniform = std::ranges::find(uniforms_, name, &gl::Uniform::name);
    if (uniform == uniforms_.end()) {
        // The compiler drops a uniform that has no effect, which is no mistake of the caller's.
        if (source_.find(name.substr(0, name.find_first_of("[."))) != std::string::npos) return;
        throw Error(fmt::format("the shader has no uniform named '{}'", name));
    }
    if (uniform->type != type_of(value)) throw Error(fmt::format("the uniform '{}' is of another type", name));
    std::optional<UniformValue>& current = values_[uniform - uniforms_.begin()];
    if (current != as_glsl_sees(value)) ++version_;
    current = as_glsl_sees(value);
}

void UserShader::hold_values(const gl::TextureTable& textures, std::vector<HeldValue>& held) const {
    for (const std::optional<UniformValue>& value : values_) {
        const Texture* texture = value ? std::get_if<Texture>(&*value) : nullptr;
        held.push_back({value, texture ? textures.pixels(*texture) : gl::HeldPixels{}});
    }
}

void UserShader::apply(gl::Context& context, std::span<const HeldValue> held) const {
    auto unit = static_cast<std::uint32_t>(Unit::first_of_user);
    for (std::size_t i = 0; i < uniforms_.size(); ++i) {
        const auto& [value, pixels] = held[i];
        if (!value) continue;
        if (std::holds_alternative<Texture>(*value)) {
            context.commands().bind_texture(unit, pixels.standalone(), context.sampler({pixels.sampling}));
            program_.set(uniforms_[i], &unit);
            ++unit;
        } else {
            std::visit([&](const auto& number) { program_.set(uniforms_[i], &number); }, *value);
        }
    }
}

}  // namespace sheaf::canvas
