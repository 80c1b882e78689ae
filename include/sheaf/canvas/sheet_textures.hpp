#pragma once

#include <memory>
#include <string_view>

#include <sheaf/assets/sprite_sheet.hpp>
#include <sheaf/gl/device.hpp>

namespace sheaf {

/// A sprite sheet on a device. Each frame is a texture that draws as the picture did before it was packed.
/// Copies share the textures, which are unloaded with the last of them.
class SheetTextures {
public:
    /// Throws `Error` if the sheet is not valid.
    SheetTextures(const Device& device, SpriteSheet sheet, Filter filter = Filter::linear);

    const SpriteSheet& sheet() const;

    /// These throw `Error` if there is no such frame or animation.
    Texture operator[](int frame) const;
    Texture operator[](std::string_view frame_name) const;

    /// The frame that shows `time_s` after an animation starts.
    Texture at(std::string_view animation, double time_s) const { return at(sheet().animation(animation), time_s); }
    Texture at(const FrameAnimation& animation, double time_s) const { return (*this)[animation.frame_at(time_s)]; }

private:
    struct Parts;
    std::shared_ptr<const Parts> parts_;
};

}  // namespace sheaf
