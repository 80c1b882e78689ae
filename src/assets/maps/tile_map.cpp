#include <algorithm>

#include <fmt/core.h>

#include <sheaf/assets/tile_map.hpp>

#include "assets/documents/node.hpp"

namespace sheaf {
namespace {

template <typename Content, typename Layer>
auto& content_of(Layer& layer, std::string_view kind) {
    auto* content = std::get_if<Content>(&layer.content);
    if (!content) throw Error(fmt::format("layer {} is not {} layer", excerpt(layer.name), kind));
    return *content;
}

template <typename Key, typename Member>
const MapObject* find_map_object(const TileMap& map, const Key& key, Member member) {
    for (const MapLayer& layer : map.layers) {
        if (!std::holds_alternative<ObjectLayer>(layer.content)) continue;
        const auto found = std::ranges::find(layer.objects(), key, member);
        if (found != layer.objects().end()) return &*found;
    }
    return nullptr;
}

/// Tiled measures an infinite map in squares of 16 cells.
PixelRect filled_squares(const TileMap& map) {
    constexpr int side = 16;
    PixelRect cells;
    for (const MapLayer& layer : map.layers) {
        const auto* tiles = std::get_if<TileGrid>(&layer.content);
        if (tiles && !tiles->bounds().empty()) cells = cells.empty() ? tiles->bounds() : cells.joined(tiles->bounds());
    }
    const glm::ivec2 start = cells.position & -side;
    return {start, ((cells.end() + side - 1) & -side) - start};
}

}  // namespace

TileGrid& MapLayer::tiles() {
    return content_of<TileGrid>(*this, "a tile");
}

const TileGrid& MapLayer::tiles() const {
    return content_of<TileGrid>(*this, "a tile");
}

std::vector<MapObject>& MapLayer::objects() {
    return content_of<ObjectLayer>(*this, "an object").objects;
}

const std::vector<MapObject>& MapLayer::objects() const {
    return content_of<ObjectLayer>(*this, "an object").objects;
}

Tileset& TileMap::add_tileset(Tileset tileset) {
    tileset.first_id = tilesets.empty() ? 1 : tilesets.back().first_id + tilesets.back().tile_count();
    tileset.validate();
    return tilesets.emplace_back(std::move(tileset));
}

Tileset& TileMap::add_tileset(Image image) {
    return add_tileset(
        Tileset{.image = std::make_shared<const Image>(std::move(image)), .tile_size = geometry.cell_size});
}

int TileMap::layer_index(std::string_view name) const {
    const auto found = std::ranges::find(layers, name, &MapLayer::name);
    if (found == layers.end()) throw Error(fmt::format("the map has no layer {}", excerpt(name)));
    return static_cast<int>(found - layers.begin());
}

const Tileset* TileMap::tileset_of(Tile tile) const {
    const auto after = std::ranges::upper_bound(tilesets, tile.id(), {}, &Tileset::first_id);
    return after == tilesets.begin() ? nullptr : &*std::prev(after);
}

const TileDetails* TileMap::details_of(Tile tile) const {
    const Tileset* set = tileset_of(tile);
    if (!set) return nullptr;
    const auto found = set->details.find(static_cast<int>(tile.id() - set->first_id));
    return found == set->details.end() ? nullptr : &found->second;
}

const MapObject* TileMap::find_object(std::string_view name) const {
    return find_map_object(*this, name, &MapObject::name);
}

const MapObject* TileMap::find_object(int id) const {
    return find_map_object(*this, id, &MapObject::id);
}

Rect TileMap::bounds() const {
    const Rect cells = geometry.rect_around(infinite ? filled_squares(*this) : PixelRect{{0, 0}, geometry.size});
    Rect covered = cells;
    std::vector<glm::vec2> offsets;
    for (const MapLayer& member : layers) {
        offsets.push_back(member.offset + (member.parent ? offsets.at(*member.parent) : glm::vec2(0)));
        if (!std::holds_alternative<GroupLayer>(member.content))
            covered = covered.joined({cells.position + offsets.back(), cells.size});
    }
    return covered;
}

void TileMap::validate() const {
    geometry.validate();
    for (const Tileset& set : tilesets) set.validate();
    if (!std::ranges::is_sorted(tilesets, {}, &Tileset::first_id))
        throw Error("the tile sets are not in the order of their ids");
    for (int i = 0; i < std::ssize(layers); ++i) {
        const std::optional<int> parent = layers[i].parent;
        if (parent && (*parent < 0 || *parent >= i || !std::holds_alternative<GroupLayer>(layers[*parent].content))) {
            throw Error(fmt::format("layer {} does not follow the group that holds it", excerpt(layers[i].name)));
        }
    }
}

}  // namespace sheaf
