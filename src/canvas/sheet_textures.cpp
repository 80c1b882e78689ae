#include <unordered_map>

#include <fmt/core.h>

#include <sheaf/canvas/sheet_textures.hpp>
#include <sheaf/core/error.hpp>

#include "canvas/owned_textures.hpp"

namespace sheaf {

struct SheetTextures::Parts {
    Parts(const Device& device, SpriteSheet packed, Filter filter) : sheet(std::move(packed)), owned(device) {
        sheet.validate();
        std::vector<Texture> pages;
        pages.reserve(sheet.pages.size());
        for (const SheetPage& page : sheet.pages) pages.push_back(owned.load(page.image, {.filter = filter}));
        for (const SheetFrame& frame : sheet.frames) {
            frames.push_back(owned.part(pages[frame.page], {frame.rect, frame.turned, frame.size, frame.offset}));
            by_name.emplace(frame.name, frames.back());
        }
    }

    SpriteSheet sheet;
    canvas::OwnedTextures owned;
    std::vector<Texture> frames;
    std::unordered_map<std::string_view, Texture> by_name;
};

SheetTextures::SheetTextures(const Device& device, SpriteSheet sheet, Filter filter)
    : parts_(std::make_shared<Parts>(device, std::move(sheet), filter)) {}

const SpriteSheet& SheetTextures::sheet() const {
    return parts_->sheet;
}

Texture SheetTextures::operator[](int frame) const {
    if (static_cast<std::size_t>(frame) >= parts_->frames.size())
        throw Error(fmt::format("the sheet has no frame {}", frame));
    return parts_->frames[frame];
}

Texture SheetTextures::operator[](std::string_view frame_name) const {
    const auto found = parts_->by_name.find(frame_name);
    if (found == parts_->by_name.end()) throw Error(fmt::format("the sheet has no frame '{}'", frame_name));
    return found->second;
}

}  // namespace sheaf
