#include "core/table/cells.hpp"

#include <gtest/gtest.h>

#include "core/base/csv.hpp"
#include "core/table/amount.hpp"
#include "core/table/spreadsheet.hpp"
#include "core/table/values.hpp"

namespace cardtree::table {
namespace {

/// The value that a cell gives a number that is `old`, or the message.
std::string number_from(std::string_view cell, std::string old = "8", char mark = 0) {
  const Result<std::string> value = read_value(cell, {.value = std::move(old)}, mark);
  return value ? *value : value.errors().front().message;
}

TEST(TableCells, TextComesBackAsItWentOutAndNeverStartsAFormula) {
  for (const std::string name :
       {"=1+1", "+1", "-x", "@A", " =a", "\t=a", "'=a", "''+", "'tis", "007", "'007", "1/2", "TRUE",
        "March 1", "a,\"b\"", "two\nlines", "베기", "#N/A", "'"}) {
    const std::string cell = parse_csv(text_cell(name), ',').rows.at(0).at(0);
    EXPECT_NE(cell.find_first_of("=+-@ \t0123456789"), 0) << name;
    EXPECT_EQ(behind_apostrophe(cell).value_or(cell), name);
    const Field field{.kind = Field::Kind::name, .value = name};
    EXPECT_EQ(*read_value(cell, field, 0), name);
  }
}

TEST(TableCells, NumbersAreReadAsPeopleWriteThem) {
  EXPECT_EQ(number_from("1,5"), "1.5");
  EXPECT_EQ(number_from(" 8,00\xC2\xA0"), "8");
  EXPECT_EQ(number_from("+9.0"), "9");
  EXPECT_EQ(number_from("−2"), "-2");
  EXPECT_EQ(number_from("１２"), "12");
  EXPECT_EQ(number_from(".5"), "0.5");
  EXPECT_EQ(number_from("0,125"), "0.125");
  EXPECT_EQ(number_from("1\xE2\x80\xAF"
                        "250"),
            "1250");
  EXPECT_EQ(number_from("1'250"), "1250");
  EXPECT_EQ(number_from("1.250,50"), "1250.5");
  EXPECT_EQ(number_from("1,250,000"), "1250000");
  EXPECT_EQ(number_from("1.2E+03"), "1200");
}

TEST(TableCells, AMarkBeforeThreeDigitsIsNeverGuessed) {
  EXPECT_EQ(number_from("1,250"), "'1,250' may mean 1250 or 1.25");
  EXPECT_EQ(number_from("1.000", "1"), "'1.000' may mean 1000 or 1");
  EXPECT_EQ(number_from("1,250", "1250"), "1250");
  EXPECT_EQ(number_from("1,125", "1.125"), "1.125");
  DecimalMark seen{';'};
  seen.observe("0,5", {});
  EXPECT_EQ(number_from("1.250", "8", seen.mark()), "1250");
  EXPECT_EQ(number_from("1,250", "8", seen.mark()), "1.25");
}

TEST(TableCells, WhatASpreadsheetMadeOfANumberIsRefused) {
  for (const char* cell : {"2024-01-05", "1/5/2024", "01.05.2024", "1-Mar", "01. Mai", "1:30"}) {
    EXPECT_TRUE(number_from(cell).ends_with("a date that the spreadsheet made")) << cell;
  }
  EXPECT_EQ(number_from("45413", "1.5"), "45413 looks like a date that was made of 1.5");
  EXPECT_EQ(number_from("WAHR"), "'WAHR' looks like what the spreadsheet made of '8'");
  EXPECT_EQ(number_from("50%"), "'50%' is not a number");
  EXPECT_EQ(number_from("=A1*2"), "'=A1*2' is a formula");
}

TEST(TableCells, DamagedLettersAreRefused) {
  const Field name{.kind = Field::Kind::name, .value = "Épée"};
  for (const char* cell : {"\xC9p\xE9"
                           "e",
                           "?p?e", "Ã‰pÃ©e"}) {
    EXPECT_FALSE(read_value(cell, name, 0)) << cell;
  }
  EXPECT_FALSE(read_value("\x1B[1mÉpée", name, 0));
  EXPECT_EQ(*read_value("E\xCC\x81pée\xC2\xA0", name, 0), "Épée");
  EXPECT_EQ(*read_value("Épée?", name, 0), "Épée?");
}

TEST(TableCells, AnAmountSplitsOnlyIfItIsLinearInTheLevel) {
  const auto cells = [](const char* text) {
    const Amount amount = split_amount(text);
    return amount.base + '|' + amount.per_level;
  };
  EXPECT_EQ(cells("6 + 3 * level"), "6|3");
  EXPECT_EQ(cells("level*2+1"), "1|2");
  EXPECT_EQ(cells("2 - level"), "2|-1");
  EXPECT_EQ(cells("-level"), "0|-1");
  EXPECT_EQ(cells("5 - -2 * level"), "5|2");
  for (const std::string whole : {"2 * (1 + level)", "level * level", "1 + 2", "6 + x", "X"}) {
    EXPECT_EQ(cells(whole.c_str()), whole + '|');
  }
  EXPECT_EQ(join_amount({"2", "-3"}, {}).text(), "2 - 3 * level");
  EXPECT_EQ(join_amount({"7", "3"}, "6+3*level").text(), "7+3*level");
}

TEST(TableCells, AreNamedAsSpreadsheetsNameThem) {
  EXPECT_EQ(to_string(Cell{0, 0}), "A1");
  EXPECT_EQ(to_string(Cell{9, 25}), "Z10");
  EXPECT_EQ(to_string(Cell{1, 26}), "AA2");
}

}  // namespace
}  // namespace cardtree::table
