#include <sheaf/core/error.hpp>
#include <sheaf/gl/device.hpp>

#include "gl/surface.hpp"

namespace sheaf {

Device Device::attach() {
    return Device(std::make_shared<gl::Context>(nullptr));
}

const DeviceInfo& Device::info() const {
    return context_->info();
}

Switches& Device::switches() const {
    return context_->switches();
}

Profiler& Device::profiler() const {
    return context_->frames().profiler();
}

Target Device::create_target(glm::ivec2 size, float pixel_ratio) const {
    Target target(std::make_shared<gl::Surface>(context_, std::nullopt));
    target.resize(size, pixel_ratio);
    return target;
}

Target Device::host_target(std::uint32_t framebuffer, glm::ivec2 size, float pixel_ratio) const {
    if (context_->native()) throw Error("only an attached device has a host; use create_target");
    Target target(std::make_shared<gl::Surface>(context_, framebuffer));
    target.resize(size, pixel_ratio);
    return target;
}

Frame Device::begin_frame(const Target& target, std::optional<Color> clear) const {
    gl::Surface& surface = target.surface();
    if (surface.shared_context() != context_) throw Error("the target belongs to another device");
    const gl::Scope scope(*context_);
    const float delta_seconds = context_->frames().begin();
    if (clear && !surface.is_hosts()) surface.clear_later(*clear);
    return {target, context_->frames().index(), delta_seconds};
}

void Device::finish() const {
    const gl::Scope scope(*context_);
    context_->frames().finish();
}

void Device::raw_gl(const Target& target, const std::function<void()>& draw) const {
    const gl::Drawing drawing(*context_, target.surface(), gl::OldPixels::keep);
    context_->run_foreign(target.surface().framebuffer(), draw);
}

Texture Device::load(const Image& image, const Sampling& sampling) const {
    const gl::Scope scope(*context_);
    return context_->textures().load(image, sampling);
}

Texture Device::part(Texture whole, const TexturePart& part) const {
    return context_->textures().add_part(whole, part);
}

void Device::update(Texture texture, const Image& image) const {
    const gl::Scope scope(*context_);
    context_->textures().update(texture, image);
}

glm::ivec2 Device::size(Texture texture) const {
    return *context_->textures().part(texture).full_size;
}

void Device::unload(Texture texture) const {
    context_->textures().erase(texture);
}

}  // namespace sheaf
