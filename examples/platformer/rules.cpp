#include <algorithm>
#include <iostream>

#include <sheaf/core/error.hpp>

#include "game.hpp"

namespace platformer {
namespace {

constexpr float step_s = 1.0F / 120;
constexpr float run_speed = 110;
constexpr float jump_speed = 295;
constexpr float gravity = 820;
constexpr sheaf::Color dust = sheaf::Color::hex(0xf0e6d0);

}  // namespace

Game::Game(const sheaf::Device& device, const sheaf::TileMap& map, sheaf::SheetTextures sprites)
    : level_(device, map), sprites_(std::move(sprites)) {
    const sheaf::MapObject* start = map.find_object("start");
    if (!start) throw sheaf::Error("the level has no object named 'start'");
    hero_.feet = start_ = start->position;
    for (const sheaf::MapObject& actor : map.layer("actors").objects()) {
        if (actor.class_name == "slime") slimes_.push_back({{actor.position, actor.size}, actor.position + actor.size});
    }
}

void Game::play(const Controls& controls, float seconds) {
    owed_s_ += std::min(seconds, 0.1F);
    while (owed_s_ >= step_s && result_ == Result::undecided) {
        step(controls);
        owed_s_ -= step_s;
    }
}

void Game::step(const Controls& controls) {
    time_s_ += step_s;
    move_hero(controls);
    touch_things();
    move_slimes();
    particles_.step(step_s);
    if (hero_.feet.y > level_.map().bounds().end().y + 40) hurt();
}

void Game::move_hero(const Controls& controls) {
    hero_.velocity.x = glm::mix(hero_.velocity.x, controls.run * run_speed, 0.15F);
    if (controls.run != 0) hero_.faces_left = controls.run < 0;
    if (controls.jump && hero_.grounded) hero_.velocity.y = -jump_speed;
    const bool cut_short = hero_.velocity.y < 0 && !controls.jump;
    hero_.velocity.y += (cut_short ? 2 * gravity : gravity) * step_s;

    const float fall = hero_.velocity.y;
    slide(0);
    hero_.grounded = !slide(1) && fall > 0;
    if (hero_.grounded && fall > 100) particles_.burst(hero_.feet, 6, 35, dust);
}

/// Moves the hero along one axis, and returns false if the ground stopped that.
bool Game::slide(int axis) {
    const sheaf::TileMap& map = level_.map();
    const sheaf::TileGrid& ground = map.layer("ground").tiles();
    const auto is_solid = [&](glm::ivec2 cell) {
        return ground.at(cell) || cell.x < 0 || cell.x >= map.geometry.size.x;
    };
    const float before = hero_.feet[axis];
    hero_.feet[axis] += hero_.velocity[axis] * step_s;
    if (std::ranges::none_of(cells_touched(), is_solid)) return true;

    // Cells and the hero's box lie on whole pixels, so the last free whole pixel is exactly against the ground.
    const float way = hero_.velocity[axis] > 0 ? 1 : -1;
    hero_.feet[axis] = std::round(hero_.feet[axis]);
    while (std::ranges::any_of(cells_touched(), is_solid) && (hero_.feet[axis] - before) * way > 0) {
        hero_.feet[axis] -= way;
    }
    hero_.velocity[axis] = 0;
    return false;
}

std::array<glm::ivec2, 4> Game::cells_touched() const {
    const sheaf::MapGeometry& geometry = level_.map().geometry;
    const glm::ivec2 first = geometry.cell_at(hero_.box().position);
    const glm::ivec2 last = geometry.cell_at(hero_.box().end() - 0.01F);
    return {first, last, {first.x, last.y}, {last.x, first.y}};
}

void Game::touch_things() {
    const sheaf::TileMap& map = level_.map();
    for (const glm::ivec2 cell : cells_touched()) {
        const sheaf::TileDetails* thing = map.details_of(map.layer("things").tiles().at(cell));
        if (!thing) continue;
        const sheaf::Rect place = map.geometry.cell_rect(cell);
        if (thing->class_name == "coin") {
            level_.set_tile("things", cell, {});
            particles_.burst(place.position + 8.0F, 14, 60, sheaf::colors::yellow);
            std::cout << "coin " << ++coins_ << '\n';
        } else if (thing->class_name == "goal" && result_ != Result::won) {
            result_ = Result::won;
            std::cout << "won\n";
        } else if (thing->class_name == "spikes" && hero_.feet.y > place.position.y + 10) {
            hurt();
            return;
        }
    }
}

void Game::move_slimes() {
    for (Slime& slime : slimes_) {
        slime.feet.x += slime.speed * step_s;
        if (slime.feet.x < slime.beat.position.x || slime.feet.x > slime.beat.end().x) slime.speed = -slime.speed;
    }
    const auto met = std::ranges::find_if(
        slimes_, [this](const Slime& slime) { return !slime.box().intersection(hero_.box()).empty(); });
    if (met == slimes_.end()) return;
    if (hero_.velocity.y <= 0) {
        hurt();
        return;
    }
    particles_.burst(met->feet, 24, 70, sheaf::Color::hex(0xb07ae8));
    hero_.velocity.y = -0.7F * jump_speed;
    slimes_.erase(met);
    std::cout << "squashed a slime\n";
}

void Game::hurt() {
    std::cout << "ouch at " << std::lround(hero_.feet.x) << '\n';
    hero_ = {.feet = start_};
    particles_.burst(start_, 30, 80, sheaf::colors::red);
    if (--hearts_ == 0) result_ = Result::lost;
}

}  // namespace platformer
