#include "doctor/csv.hpp"

#include <algorithm>

#include <csv.h>

namespace sheaf {
namespace {

struct RowCollector {
    static void on_cell(void* bytes, std::size_t size, void* self) {
        auto& row = *static_cast<RowCollector*>(self);
        const std::size_t column = row.width++;
        if (column < row.cells.size() && row.wanted[column]) row.cells[column].assign(static_cast<char*>(bytes), size);
    }

    static void on_row_end(int /*terminator*/, void* self) {
        auto& row = *static_cast<RowCollector*>(self);
        for (std::size_t column = row.width; column < row.cells.size(); ++column) row.cells[column].clear();
        row.on_row(row.cells, row.width);
        row.width = 0;
    }

    const std::vector<bool>& wanted;
    const RowHandler& on_row;
    std::vector<std::string> cells = std::vector<std::string>(wanted.size());
    std::size_t width = 0;
};

}  // namespace

void for_each_row(std::string_view text, char separator, const std::vector<bool>& wanted, const RowHandler& on_row) {
    RowCollector collector{wanted, on_row};
    csv_parser parser{};
    csv_init(&parser, 0);
    csv_set_delim(&parser, separator);
    csv_set_blk_size(&parser, std::max<std::size_t>(text.size() / 64, 256));  // a huge cell takes few reallocations
    const std::size_t parsed =
        csv_parse(&parser, text.data(), text.size(), RowCollector::on_cell, RowCollector::on_row_end, &collector);
    csv_fini(&parser, RowCollector::on_cell, RowCollector::on_row_end, &collector);
    csv_free(&parser);
    if (parsed != text.size()) throw std::bad_alloc();  // its only failure when it is not strict
}

std::vector<std::string_view> split_between_rows(std::string_view text, std::size_t count) {
    std::vector<std::string_view> parts;
    for (; count > 1; --count) {
        const std::size_t end = text.find('\n', text.size() / count);
        if (end == std::string_view::npos) break;
        const std::string_view part = text.substr(0, end + 1);
        const bool inside_quotes = part.find('"') != std::string_view::npos && std::ranges::count(part, '"') % 2 == 1;
        if (inside_quotes) continue;
        parts.push_back(part);
        text.remove_prefix(part.size());
    }
    parts.push_back(text);
    return parts;
}

}  // namespace sheaf
