#pragma once

// What the manual's snippets may use without declaring it. They are compiled, and never linked.

#include <cstdio>
#include <iostream>

#include <sheaf/sheaf.hpp>

extern sheaf::Window window;
extern sheaf::Device device;
extern sheaf::Target target;
extern sheaf::Canvas canvas;
extern sheaf::Scene scene;
extern sheaf::View view;
extern sheaf::Model model;
extern sheaf::Object object, sheep;
extern sheaf::Ray ray;
extern sheaf::BlockTypes types;
extern sheaf::VoxelStream stream;
extern std::vector<std::uint8_t> bytes;
extern sheaf::MapView level;
extern sheaf::Font serif;
extern sheaf::Texture coin, hero, ghost, noise_texture;

extern glm::vec2 position, middle, feet;
extern float seconds;
extern std::uint32_t gl_name;
extern bool facing_left, clicked;
extern std::string story;

struct Person {
    sheaf::Texture look;
    glm::vec2 position;
};
extern std::vector<Person> people;

void step_physics();
void use(sheaf::Quad quad);
void spawn(const std::string& kind, glm::vec2 place, int health);
void draw_my_points(const glm::mat4& view_projection, glm::dvec3 origin);
