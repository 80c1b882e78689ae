#include "scene/content/user_shaders.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

#include "scene/bindings.hpp"
#include "scene/programs.hpp"

namespace sheaf::scene {
namespace {

constexpr std::array<std::string_view, std::variant_size_v<UniformValue>> glsl_types{
    "float", "int", "vec2", "vec3", "vec4", "mat4", "vec4", "sampler2D"};

}  // namespace

std::string UserShader::declarations() const {
    std::string members;
    std::string samplers;
    std::uint32_t unit = first_user_unit;
    for (const auto& [name, value] : source.uniforms) {
        if (std::holds_alternative<Texture>(value)) {
            samplers += fmt::format("layout(binding = {}) uniform sampler2D {};\n", unit++, name);
        } else {
            members += fmt::format("{} {};\n", glsl_types[value.index()], name);
        }
    }
    if (unit > gl::StateCache::units) {
        throw Error(fmt::format("a shader can have at most {} textures", gl::StateCache::units - first_user_unit));
    }
    if (members.empty()) return samplers;
    return fmt::format("layout(std140, align = 16, binding = user_binding) uniform User {{\n{}}};\n{}", members,
                       samplers);
}

void UserShader::set_uniform(std::string_view name, const UniformValue& value) {
    const auto uniform = std::ranges::find(source.uniforms, name, [](const auto& each) -> auto& { return each.first; });
    if (uniform == source.uniforms.end()) throw Error(fmt::format("the shader has no uniform named '{}'", name));
    if (uniform->second.index() != value.index()) {
        throw Error(fmt::format("the uniform '{}' is a {}, and takes only the type of its first value", name,
                                glsl_types[uniform->second.index()]));
    }
    uniform->second = value;
}

bool UserShader::find_textures(gl::Context& context) {
    bool changed = false;
    std::size_t slot = 0;
    for (const auto& [name, value] : source.uniforms) {
        const Texture* texture = std::get_if<Texture>(&value);
        if (!texture) continue;
        if (slot == textures.size()) textures.push_back(context.textures().pixels(*texture));
        gl::HeldPixels& held = textures[slot++];
        if (context.textures().contains(*texture)) {
            const gl::HeldPixels before = std::exchange(held, context.textures().pixels(*texture));
            changed |= held != before || !held.image;
        }
        held.standalone();  // whatever that takes is done now, and not in the middle of a pass
    }
    return changed;
}

void UserShader::bind(gl::Context& context) const {
    const auto block = context.ring().allocate<glm::vec4>(source.uniforms.size() * glm::mat4::length());
    std::size_t member = 0;
    std::uint32_t unit = first_user_unit;
    const auto bind_value = [&]<typename Value>(const Value& value) {
        if constexpr (std::is_same_v<Value, Texture>) {
            const gl::HeldPixels& pixels = textures[unit - first_user_unit];
            context.commands().bind_texture(unit++, pixels.standalone(), context.sampler({pixels.sampling}));
        } else if constexpr (std::is_same_v<Value, Color>) {
            block.data[member++] = value.to_linear();
        } else {
            std::memcpy(&block.data[member].x, &value, sizeof value);
            member += groups_for(sizeof value, sizeof(glm::vec4));
        }
    };
    for (const auto& uniform : source.uniforms) std::visit(bind_value, uniform.second);
    context.commands().bind_uniforms(user_binding, block.range);
    if (bind_more) bind_more(context.commands());
}

}  // namespace sheaf::scene
