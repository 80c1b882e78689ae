#include "gl/texture_table.hpp"

#include <fmt/core.h>

#include <sheaf/core/error.hpp>

#include "gl/surface.hpp"

namespace sheaf::gl {
namespace {

void check_pixel_count(const Image& image) {
    if (std::ssize(image.pixels) != std::int64_t{image.size.x} * image.size.y) {
        throw Error("the image's pixels do not match its size");
    }
}

void check_within(const PixelRect& rect, glm::ivec2 size) {
    const auto fits = [](int start, int length, int room) {
        return start >= 0 && length > 0 && length <= room - start;
    };
    if (!fits(rect.position.x, rect.size.x, size.x) || !fits(rect.position.y, rect.size.y, size.y)) {
        throw Error(fmt::format("a part of {}x{} pixels at ({}, {}) does not fit a texture of {}x{}", rect.size.x,
                                rect.size.y, rect.position.x, rect.position.y, size.x, size.y));
    }
}

}  // namespace

glm::ivec2 HeldPixels::size() const {
    return image ? image->size() : surface->size();
}

const Texture& HeldPixels::standalone() const {
    if (image) return image->standalone();
    surface->settle();
    return surface->color();
}

sheaf::Texture TextureTable::load(const Image& image, const Sampling& sampling) {
    check_pixel_count(image);
    const auto stored = std::make_shared<StoredImage>(context_, atlas_, image.size, sampling);
    std::vector<Color> scratch;
    stored->write(image, Opacity::Detail::full, scratch);
    return entries_.insert({std::make_shared<Whole>(Whole{.sampling = sampling, .image = stored})});
}

void TextureTable::update(sheaf::Texture texture, const Image& image) {
    Whole& whole = *entries_[texture].whole;
    if (!whole.image || is_part(texture)) throw Error("only a loaded image can be updated, not a part or a target");
    if (whole.image->borrowed()) throw Error("a host's texture is the host's to update");
    check_pixel_count(image);
    if (const glm::ivec2 size = whole.image->size(); image.size != size) {
        throw Error(fmt::format("a texture of {}x{} pixels cannot be updated with an image of {}x{}", size.x, size.y,
                                image.size.x, image.size.y));
    }
    if (whole.image.use_count() > 1) {
        if (whole.spare.use_count() != 1) {
            whole.spare = std::make_shared<StoredImage>(context_, atlas_, image.size, whole.sampling);
        }
        whole.image.swap(whole.spare);
    }
    whole.image->write(image, Opacity::Detail::brief, update_scratch_);
    note_change();
}

sheaf::Texture TextureTable::add(const std::shared_ptr<Surface>& surface, Filter filter) {
    return entries_.insert({std::make_shared<Whole>(Whole{.sampling = {filter}, .surface = surface})});
}

sheaf::Texture TextureTable::add(Texture borrowed, const Sampling& sampling) {
    const auto stored = std::make_shared<StoredImage>(context_, atlas_, std::move(borrowed));
    return entries_.insert({std::make_shared<Whole>(Whole{.sampling = sampling, .image = stored})});
}

sheaf::Texture TextureTable::add_part(sheaf::Texture whole, const TexturePart& part) {
    if (is_part(whole)) throw Error("a part must be taken from a whole texture, not from another part");
    check_within(part.rect, pixels(whole).size());
    const glm::ivec2 upright = part.turned ? glm::ivec2(part.rect.size.y, part.rect.size.x) : part.rect.size;
    TexturePart complete = part;
    complete.full_size = part.full_size.value_or(upright);
    return entries_.insert({entries_[whole].whole, complete});
}

void TextureTable::erase(sheaf::Texture texture) {
    entries_.erase(texture);
    note_change();
}

HeldPixels TextureTable::pixels(sheaf::Texture texture) const {
    const Whole& whole = *entries_[texture].whole;
    HeldPixels held{whole.image, whole.surface.lock(), whole.sampling};
    if (!held.image && !held.surface) throw Error("the texture is a part of a target that is gone");
    return held;
}

TexturePart TextureTable::part(sheaf::Texture texture) const {
    if (const auto& part = entries_[texture].part) return *part;
    const glm::ivec2 size = pixels(texture).size();
    return {.rect = {.size = size}, .full_size = size};
}

}  // namespace sheaf::gl
