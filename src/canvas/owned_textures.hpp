#pragma once

#include <vector>

#include <sheaf/gl/device.hpp>

namespace sheaf::canvas {

/// Loads textures that are unloaded with this object.
class OwnedTextures {
public:
    explicit OwnedTextures(Device device) : device_(std::move(device)) {}
    OwnedTextures(const OwnedTextures&) = delete;
    OwnedTextures& operator=(const OwnedTextures&) = delete;

    ~OwnedTextures() {
        for (const Texture texture : textures_) device_.unload(texture);
    }

    Texture load(const Image& image, const Sampling& sampling) {
        return textures_.emplace_back(device_.load(image, sampling));
    }
    Texture part(Texture whole, const TexturePart& part) { return textures_.emplace_back(device_.part(whole, part)); }

private:
    Device device_;
    std::vector<Texture> textures_;
};

}  // namespace sheaf::canvas
