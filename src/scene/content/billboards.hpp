#pragma once

#include <sheaf/scene/billboard.hpp>

#include "gl/texture_table.hpp"

namespace sheaf::scene {

/// The sprites and text of one frame, as they were handed in. Their memory is kept from frame to frame.
struct Billboards {
    /// The sprites of one call.
    struct Run {
        gl::HeldPixels pixels;  ///< empty for dots
        TexturePart part;
        BillboardStyle style;
        std::size_t count = 0;
    };
    struct Text {
        TextLayout layout;  ///< at `layout_size`
        glm::dvec3 position{0};
        WorldTextStyle style;
    };
    static constexpr float layout_size = 64;

    void add(const gl::TextureTable& textures, Texture texture, std::span<const Billboard> added,
             const BillboardStyle& style) {
        runs.push_back(texture ? Run{textures.pixels(texture), textures.part(texture), style, added.size()}
                               : Run{{}, {}, style, added.size()});
        sprites.insert(sprites.end(), added.begin(), added.end());
    }

    void add(std::string_view words, glm::dvec3 position, const WorldTextStyle& style) {
        Text& text = text_count < texts.size() ? texts[text_count] : texts.emplace_back();
        lay_out(words, {.font = style.font, .size = layout_size, .align = style.align}, text.layout);
        text.position = position;
        text.style = style;
        ++text_count;
    }

    void clear() {
        runs.clear();
        sprites.clear();
        text_count = 0;
    }

    std::vector<Run> runs;
    std::vector<Billboard> sprites;
    std::vector<Text> texts;  ///< the first `text_count` are this frame's
    std::size_t text_count = 0;
};

}  // namespace sheaf::scene
