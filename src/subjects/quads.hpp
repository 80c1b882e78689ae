#pragma once

#include "subjects/subject.hpp"

namespace sheaf::subjects {

/// A turning spiral of coloured quads.
std::unique_ptr<Subject> open_quads(const Device& device, const SubjectOptions& options);

}  // namespace sheaf::subjects
