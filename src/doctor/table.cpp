#include "doctor/table.hpp"

#include <algorithm>
#include <future>
#include <map>
#include <thread>

#include <fmt/core.h>

#include <sheaf/core/error.hpp>
#include <sheaf/core/printable.hpp>

#include "doctor/cell.hpp"
#include "doctor/csv.hpp"

namespace sheaf {
namespace {

/// How far into a file its header, and then the sign of its decimal mark, are looked for.
constexpr std::size_t searched_bytes = 32'768;
constexpr std::size_t most_columns = 1024;

std::vector<std::string> column_names(std::string_view line, char separator) {
    std::vector<std::string> names;
    const std::vector<bool> all(std::min(line.size(), most_columns), true);
    for_each_row(line, separator, all, [&](std::span<const std::string> cells, std::size_t width) {
        std::ranges::transform(cells.first(std::min(width, cells.size())), std::back_inserter(names), bare_name);
    });
    return names;
}

/// Appends cells to a `TextColumn`.
class TextCollector {
public:
    void add(const std::string& text) {
        if (column_.rows.empty() || column_.texts[column_.rows.back()] != text) {
            const auto [entry, is_new] = indices_.try_emplace(text, column_.texts.size());
            if (is_new) column_.texts.push_back(text);
            column_.rows.push_back(entry->second);
        } else {
            column_.rows.push_back(column_.rows.back());
        }
    }

    TextColumn& column() { return column_; }

private:
    TextColumn column_;
    std::map<std::string, std::uint32_t> indices_;
};

/// The wanted cells of some of a table's rows.
struct TablePart {
    struct BadCell {
        std::size_t row;
        std::size_t column;
        std::string text;
    };

    std::size_t rows = 0;
    std::vector<Series> numbers;
    std::vector<TextCollector> texts;
    std::optional<BadCell> bad_cell{};
};

/// Reads rows on any thread.
struct PartReader {
    TablePart read(std::string_view text) const {
        TablePart part{.numbers = std::vector<Series>(numbers.size()),
                       .texts = std::vector<TextCollector>(texts.size())};
        const std::size_t lines = std::ranges::count(text.substr(0, searched_bytes), '\n');
        for (Series& series : part.numbers) series.reserve(lines * (text.size() / searched_bytes + 1));
        for_each_row(text, separator, wanted, [&](std::span<const std::string> cells, std::size_t /*width*/) {
            if (!part.bad_cell && !std::ranges::all_of(cells, &std::string::empty)) add_row(part, cells);
        });
        return part;
    }

    void add_row(TablePart& part, std::span<const std::string> cells) const {
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            const std::string& cell = cells[numbers[i].column];
            const std::optional<double> number = number_in(cell, decimal_mark);
            if (!number) part.bad_cell = {part.rows, numbers[i].column, cell};
            part.numbers[i].push_back(number.value_or(0));
        }
        for (std::size_t i = 0; i < texts.size(); ++i) part.texts[i].add(cells[texts[i].column]);
        ++part.rows;
    }

    std::span<const Table::Wanted<Series>> numbers;
    std::span<const Table::Wanted<TextColumn>> texts;
    std::vector<bool> wanted;
    char separator;
    char decimal_mark;
};

void append(TextColumn& whole, const TextColumn& part) {
    const auto offset = static_cast<std::uint32_t>(whole.texts.size());
    whole.texts.insert(whole.texts.end(), part.texts.begin(), part.texts.end());
    for (const std::uint32_t index : part.rows) whole.rows.push_back(offset + index);
}

/// A logger that was killed leaves a last line with no end and too few cells, the last of which may lack digits.
std::string_view without_cut_row(std::string_view body, char separator) {
    const std::size_t last = body.find_last_of("\r\n") + 1;
    if (last == 0 || last == body.size()) return body;
    const std::string_view whole = body.substr(0, body.find_last_not_of("\r\n", last - 1) + 1);
    const auto width = [&](std::string_view row) { return column_names(row, separator).size(); };
    return width(body.substr(last)) < width(whole.substr(whole.find_last_of("\r\n") + 1)) ? whole : body;
}

}  // namespace

std::optional<Table> Table::find(std::string_view text, Names columns, const std::filesystem::path& path) {
    for (std::size_t start = 0; start < std::min(text.size(), searched_bytes);) {
        const std::size_t end = std::min({text.find_first_of("\r\n", start), text.size(), start + searched_bytes});
        for (const char separator : {',', ';', '\t'}) {
            Table table;
            table.header_ = column_names(text.substr(start, end - start), separator);
            if (!table.first_of(columns)) continue;
            table.path_ = path;
            table.preamble_ = text.substr(0, start);
            table.body_ = without_cut_row(text.substr(end), separator);
            table.separator_ = separator;
            return table;
        }
        start = end + 1;
    }
    return std::nullopt;
}

bool Table::has(std::string_view column) const {
    return first_of({column}).has_value();
}

std::optional<std::size_t> Table::first_of(Names names) const {
    for (const std::string_view name : names) {
        if (const auto found = std::ranges::find(header_, name); found != header_.end()) return found - header_.begin();
    }
    return std::nullopt;
}

void Table::want(Series& destination, Names names) {
    if (const auto column = first_of(names)) numbers_.push_back({*column, &destination});
}

void Table::want(TextColumn& destination, Names names) {
    if (const auto column = first_of(names)) texts_.push_back({*column, &destination});
}

/// "1,234" and "1.234" read either way, so the cells that read only one way decide. If there are none, a comma is the
/// decimal mark: frame times have fractions far more often than thousands.
char Table::decimal_mark() const {
    std::size_t points = 0;
    std::size_t commas = 0;
    const std::vector<bool> all(header_.size(), true);
    const std::string_view first_rows = body_.substr(0, body_.find_first_of("\r\n", searched_bytes));
    for_each_row(first_rows, separator_, all, [&](auto cells, std::size_t /*width*/) {
        for (const auto& [column, destination] : numbers_) {
            const std::string& cell = cells[column];
            if (!number_in(cell, ','))
                points += number_in(cell, '.') ? 1 : 0;
            else if (cell.find(',') != std::string::npos)
                ++commas;
        }
    });
    return commas > 0 && points == 0 ? ',' : '.';
}

void Table::read() const {
    PartReader reader{numbers_, texts_, std::vector<bool>(header_.size()), separator_, decimal_mark()};
    for (const auto& wanted : numbers_) reader.wanted[wanted.column] = true;
    for (const auto& wanted : texts_) reader.wanted[wanted.column] = true;

    constexpr std::size_t least_bytes_a_thread = std::size_t{1} << 20U;
    const auto threads =
        std::min<std::size_t>(body_.size() / least_bytes_a_thread, std::thread::hardware_concurrency());
    std::vector<std::future<TablePart>> parts;
    for (const std::string_view text : split_between_rows(body_, threads)) {
        parts.push_back(std::async(std::launch::async, &PartReader::read, &reader, text));
    }

    std::size_t rows = 0;
    for (std::future<TablePart>& future : parts) {
        TablePart part = future.get();
        if (const auto& bad = part.bad_cell) {
            throw Error(path_,
                        fmt::format("row {} below the header: '{}' in column {} is not a number", rows + bad->row + 1,
                                    printable(bad->text.substr(0, 40)), header_[bad->column]));
        }
        for (std::size_t i = 0; i < numbers_.size(); ++i) {
            Series& whole = *numbers_[i].destination;
            whole.insert(whole.end(), part.numbers[i].begin(), part.numbers[i].end());
        }
        for (std::size_t i = 0; i < texts_.size(); ++i) append(*texts_[i].destination, part.texts[i].column());
        rows += part.rows;
    }
}

}  // namespace sheaf
