#pragma once

#include "tilemap/layer_pass.hpp"
#include "tilemap/rect_tree.hpp"

namespace sheaf::tilemap {

/// The objects of a layer that show, which are its tiles and texts, in the order of drawing.
class ObjectSprites {
public:
    ObjectSprites() = default;

    /// It refers to the layer's objects, and must be made again when they change.
    ObjectSprites(const ObjectLayer& layer, const MapGeometry& geometry, const TileTable& tiles);

    void draw(const LayerPass& pass);

private:
    struct Shown {
        const MapObject* object = nullptr;
        glm::vec2 pivot{0};
        /// From the pivot, before the object's turn.
        Rect box{};
        Font font{};
    };

    static void draw_text(const LayerPass& pass, const Shown& shown);

    std::vector<Shown> shown_;
    RectTree tree_;
};

}  // namespace sheaf::tilemap
