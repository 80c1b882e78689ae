#include "gl/query.hpp"

#include "gl/call.hpp"
#include "gl/context.hpp"

namespace sheaf::gl {

Query::Query(Context& context, QueryKind kind)
    : name_(context, ObjectKind::query,
            create_one(glCreateQueries, kind == QueryKind::timestamp ? GL_TIMESTAMP : GL_ANY_SAMPLES_PASSED)) {}

void Query::stamp() const {
    call(glQueryCounter, name_.get(), GL_TIMESTAMP);
    if (name_.context().workarounds().flush_after_timestamp) call(glFlush);
}

void Query::begin() const {
    call(glBeginQuery, GL_ANY_SAMPLES_PASSED, name_.get());
}

void Query::end() {
    call(glEndQuery, GL_ANY_SAMPLES_PASSED);
}

std::uint64_t Query::result() const {
    name_.context().state().set(State::query_buffer, {0});  // or the result would be written to that buffer
    GLuint64 value = 0;
    call(glGetQueryObjectui64v, name_.get(), GL_QUERY_RESULT, &value);
    return value;
}

}  // namespace sheaf::gl
