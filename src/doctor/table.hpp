#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <sheaf/profile/capture.hpp>

namespace sheaf {

/// A column of text, in which few cells differ.
struct TextColumn {
    std::vector<std::string> texts;
    /// For each row, an index into `texts`.
    std::vector<std::uint32_t> rows;

    /// Empty if the column is.
    std::string_view at(std::size_t row) const { return rows.empty() ? "" : std::string_view(texts[rows[row]]); }
};

/// A CSV table as a logger wrote it or a spreadsheet saved it: with any lines above the header, with commas, semicolons
/// or tabs, and with decimal points or commas. Columns are named in lower case, without spaces or punctuation.
class Table {
public:
    using Names = std::initializer_list<std::string_view>;

    /// The table whose header is the first line to name one of `columns`. `text` must outlive it.
    static std::optional<Table> find(std::string_view text, Names columns, const std::filesystem::path& path);

    bool has(std::string_view column) const;

    /// The lines above the header.
    std::string_view preamble() const { return preamble_; }

    /// Has `read` fill `destination` from the first of `names` that the table has. It stays empty if there is none.
    void want(Series& destination, Names names);
    void want(TextColumn& destination, Names names);

    /// Reads every row. An empty or "NA" number is `not_measured`; any other that is no number throws `Error`.
    void read() const;

    /// A column that was asked for.
    template <typename Destination>
    struct Wanted {
        std::size_t column;
        Destination* destination;
    };

private:
    std::optional<std::size_t> first_of(Names names) const;
    char decimal_mark() const;

    std::filesystem::path path_;
    std::string_view preamble_;
    std::string_view body_;
    char separator_ = ',';
    std::vector<std::string> header_;
    std::vector<Wanted<Series>> numbers_;
    std::vector<Wanted<TextColumn>> texts_;
};

}  // namespace sheaf
