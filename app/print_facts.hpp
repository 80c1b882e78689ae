#pragma once

#include "subjects/facts.hpp"

namespace sheaf::app {

/// Prints one JSON object on one line.
void print_as_json(const subjects::Facts& facts);

/// Prints a line for each fact, leaving out empty lists.
void print_as_text(const subjects::Facts& facts);

}  // namespace sheaf::app
