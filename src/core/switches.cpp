#include <string>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/core/switches.hpp>

namespace sheaf {

Switches Switches::plain() {
    Switches switches;
    for (const auto& [name, member] : switch_names) switches.*member = false;
    return switches;
}

void Switches::turn_off(std::string_view name) {
    bool found = false;
    std::string known;
    for (const auto& [candidate, member] : switch_names) {
        known += fmt::format("{}, ", candidate);
        if (name != candidate && name != "all") continue;
        this->*member = false;
        found = true;
    }
    if (!found) throw Error(fmt::format("no switch is named '{}'; choose from {}all", name, known));
}

}  // namespace sheaf
