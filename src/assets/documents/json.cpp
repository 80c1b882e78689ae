#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "assets/documents/node.hpp"

namespace sheaf {
namespace {

/// Builds nodes from the parser's events, which keeps members in the file's order.
class NodeBuilder {
public:
    explicit NodeBuilder(std::string_view bytes) : bytes_(bytes) { open_.push_back({}); }

    DocumentNode take_root() { return std::move(open_.front().node.children.front()); }

    bool null() { return add(""); }
    bool boolean(bool value) { return add(value ? "true" : "false"); }
    bool number_integer(std::int64_t value) { return add_number(fmt::format_int(value).c_str()); }
    bool number_unsigned(std::uint64_t value) { return add_number(fmt::format_int(value).c_str()); }
    bool number_float(double value, const std::string& /*digits*/) { return add_number(fmt::to_string(value)); }
    bool string(std::string& text) { return add(std::move(text), true); }
    static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }

    bool key(std::string& name) {
        key_ = std::move(name);
        return true;
    }

    bool start_object(std::size_t /*count*/) { return open(false); }
    bool start_array(std::size_t /*count*/) { return open(true); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    [[noreturn]] bool parse_error(std::size_t position, const std::string& token, const std::exception& /*error*/) {
        if (position > bytes_.size()) throw Error("the JSON is cut short");
        const auto line = std::ranges::count(bytes_.substr(0, position), '\n') + 1;
        throw Error(fmt::format("broken JSON at line {}, near {}", line, excerpt(token)));
    }

private:
    struct Container {
        DocumentNode node;
        bool is_array = false;
    };

    bool add(std::string text, bool is_string = false) {
        open_.back().node.children.push_back(
            {.name = std::exchange(key_, {}), .text = std::move(text), .is_string = is_string});
        return true;
    }

    bool add_number(std::string_view digits) {
        if (!open_.back().is_array) return add(std::string(digits));
        open_.back().node.text.append(digits) += ',';
        return true;
    }

    bool open(bool is_array) {
        if (open_.size() > max_document_depth) throw Error("is nested too deeply");
        open_.push_back({{.name = std::exchange(key_, {})}, is_array});
        return true;
    }

    bool close() {
        DocumentNode node = std::move(open_.back().node);
        open_.pop_back();
        open_.back().node.children.push_back(std::move(node));
        return true;
    }

    std::string_view bytes_;
    std::vector<Container> open_;
    std::string key_;
};

}  // namespace

DocumentNode parse_json(std::string_view bytes) {
    NodeBuilder builder(bytes);
    nlohmann::json::sax_parse(bytes, &builder);
    return builder.take_root();
}

}  // namespace sheaf
