#pragma once

#include <sheaf/canvas/sheet_textures.hpp>
#include <sheaf/tilemap/map_view.hpp>

#include "particles.hpp"

namespace platformer {

/// How much of the level is in view, in its pixels.
inline constexpr glm::vec2 screen{384, 216};

struct Controls {
    /// From -1 for left to 1 for right.
    float run = 0;
    bool jump = false;
};

enum class Result { undecided, won, lost };

/// One attempt at a level. The map has the tile layers "ground", which is solid, and "things", whose tiles have the
/// classes "coin", "spikes" and "goal"; and the object layer "actors", with "start" and a rectangle for each "slime".
class Game {
public:
    Game(const sheaf::Device& device, const sheaf::TileMap& map, sheaf::SheetTextures sprites);

    /// Moves on in fixed steps, so that the same controls give the same run at any frame rate.
    void play(const Controls& controls, float seconds);
    void draw(sheaf::Canvas& canvas, const sheaf::Target& target);

    Result result() const { return result_; }
    int coins() const { return coins_; }

private:
    struct Hero {
        glm::vec2 feet{0};
        glm::vec2 velocity{0};
        bool grounded = false;
        bool faces_left = false;

        sheaf::Rect box() const { return {feet - glm::vec2(4, 13), {8, 13}}; }
    };
    struct Slime {
        sheaf::Rect beat;
        glm::vec2 feet;
        float speed = -20;

        sheaf::Rect box() const { return {feet - glm::vec2(6, 9), {12, 9}}; }
    };

    void step(const Controls& controls);
    void move_hero(const Controls& controls);
    bool slide(int axis);
    void touch_things();
    void move_slimes();
    void hurt();

    /// The cells that the hero's corners are in.
    std::array<glm::ivec2, 4> cells_touched() const;
    void draw_backdrop(sheaf::Canvas& canvas, double scroll) const;
    void draw_actors(sheaf::Canvas& canvas) const;
    void draw_hud(sheaf::Canvas& canvas) const;

    sheaf::MapView level_;
    sheaf::SheetTextures sprites_;
    Hero hero_;
    glm::vec2 start_{0};
    std::vector<Slime> slimes_;
    Particles particles_;
    double time_s_ = 0;
    float owed_s_ = 0;
    int coins_ = 0;
    int hearts_ = 3;
    Result result_ = Result::undecided;
};

}  // namespace platformer
