#pragma once

#include <sheaf/gl/texture.hpp>

#include "core/slot_table.hpp"
#include "gl/stored_image.hpp"

namespace sheaf::gl {

class Surface;

/// The pixels behind a `sheaf::Texture`: an image's or a target's. While this is held they stay alive, and an image's
/// stay as they are, whatever is done with the handle.
struct HeldPixels {
    std::shared_ptr<StoredImage> image{};
    std::shared_ptr<Surface> surface{};
    Sampling sampling{};

    glm::ivec2 size() const;

    /// A flat texture of these pixels alone, as premultiplied sRGB bytes, to bind or copy from. Call it inside a
    /// `Scope`, and before setting up a draw: it may change the current framebuffer and render state.
    const Texture& standalone() const;

    friend bool operator==(const HeldPixels&, const HeldPixels&) = default;
};

/// The images, parts and targets that a device's `sheaf::Texture`s name. Every call throws `Error` for a bad handle.
class TextureTable {
public:
    explicit TextureTable(Context& context) : context_(context), atlas_(context) {}

    /// These two are called inside a `Scope`.
    sheaf::Texture load(const Image& image, const Sampling& sampling);
    void update(sheaf::Texture texture, const Image& image);

    sheaf::Texture add(const std::shared_ptr<Surface>& surface, Filter filter);
    sheaf::Texture add(Texture borrowed, const Sampling& sampling);
    sheaf::Texture add_part(sheaf::Texture whole, const TexturePart& part);
    void erase(sheaf::Texture texture);
    bool contains(sheaf::Texture texture) const { return entries_.contains(texture); }

    /// For a part, the pixels of the whole.
    HeldPixels pixels(sheaf::Texture texture) const;

    /// Which of `pixels` the texture shows. Its `full_size` is always given.
    TexturePart part(sheaf::Texture texture) const;
    bool is_part(sheaf::Texture texture) const { return entries_[texture].part.has_value(); }

    Atlas& atlas() { return atlas_; }

    /// Goes up whenever an answer of `pixels` or `part` may have changed.
    const std::uint64_t& changes() const { return changes_; }
    void note_change() { ++changes_; }

private:
    /// What a whole and its parts share.
    struct Whole {
        Sampling sampling{};
        std::shared_ptr<StoredImage> image{};
        /// The version before, which an update reuses if `image` is held.
        std::shared_ptr<StoredImage> spare{};
        std::weak_ptr<Surface> surface{};
    };
    struct Entry {
        std::shared_ptr<Whole> whole{};
        std::optional<TexturePart> part{};
    };

    Context& context_;
    Atlas atlas_;
    SlotTable<sheaf::Texture, Entry> entries_{"texture", "device"};
    std::vector<Color> update_scratch_;
    std::uint64_t changes_ = 0;
};

}  // namespace sheaf::gl
