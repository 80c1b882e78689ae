#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include <sheaf/assets/image.hpp>
#include <sheaf/core/rect.hpp>

namespace sheaf::gl {

/// What overdraw removal needs to know about a rectangle of an image.
struct Coverage {
    /// Every pixel outside this is clear.
    PixelRect ink{};
    /// Every pixel inside this is opaque.
    PixelRect core{};
};

/// Which of an image's pixels are clear and which opaque, at two bits a pixel.
class Opacity {
public:
    /// `brief` notes only whether the whole image is opaque, for one that will soon be replaced.
    enum class Detail { full, brief };

    void assign(const Image& image, Detail detail);

    /// Whether every pixel is.
    bool opaque() const { return all_opaque_; }

    /// The tightest ink and largest core of `rect`, which lies within the image, or a safe guess at them.
    /// Each rectangle is examined once, and only while the pixels examined are within a few times the image's own.
    Coverage of(const PixelRect& rect);

private:
    PixelRect ink_of(const PixelRect& rect) const;
    PixelRect core_of(const PixelRect& rect) const;
    std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }

    int width_ = 0;
    bool all_opaque_ = false;
    std::vector<bool> inked_;
    std::vector<bool> solid_;
    std::size_t budget_pixels_ = 0;
    std::unordered_map<std::uint64_t, Coverage> known_;
};

}  // namespace sheaf::gl
