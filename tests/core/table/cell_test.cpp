#include "core/table/cell.h"

#include <gtest/gtest.h>

#include <cmath>

namespace reglab::tabular {
namespace {

TEST(Cell, ANumberIsReadUnderEachDecimalMarkThatFitsIt) {
  struct Case {
    const char* text;
    double with_point;
    double with_comma;
  };
  for (const auto& [text, with_point, with_comma] : std::initializer_list<Case>{
           {"12", 12, 12},
           {"+1.5e3", 1500, kNoValue},
           {"1,5E-01", kNoValue, 0.15},
           {".5", 0.5, kNoValue},
           {"1.234", 1.234, 1234},
           {"-12,345", -12345, -12.345},
           {"0.234", 0.234, kNoValue},
           {"1234,567", kNoValue, 1234.567},
           {"1.2e3", 1200, kNoValue},
           {"1,234,567.5", 1234567.5, kNoValue},
           {"1.234.567", kNoValue, 1234567},
           {"12,34,567", 1234567, kNoValue},
           {"1\u202F234,5", kNoValue, 1234.5},
           {"1'234.5", 1234.5, kNoValue},
           {"−3", -3, -3},
           {"($1,200.50)", -1200.5, kNoValue},
           {"$-4", -4, -4},
           {"7,5 %", kNoValue, 7.5},
           {"0.1000000000000000055511151231257827", 0.1, kNoValue},
       }) {
    const Cell cell = read_cell(text);
    const auto same = [](double a, double b) { return std::isnan(a) ? std::isnan(b) : a == b; };
    EXPECT_EQ(cell.type, CellType::kNumber) << text;
    EXPECT_PRED2(same, cell.with_point, with_point) << text;
    EXPECT_PRED2(same, cell.with_comma, with_comma) << text;
  }
}

TEST(Cell, WhatOnlyLooksLikeANumberIsText) {
  for (const char* text : {"1,23,4", "12 34", "1e999", "0x10", "--5", "10-19", "5more", "=1+1", "$", "12 kg"}) {
    EXPECT_EQ(read_cell(text).type, CellType::kText) << text;
  }
}

TEST(Cell, DatesAndTimesAreNoNumbers) {
  for (const char* text :
       {"2024-01-31", "31.01.2024", "18.00.00", "9:30", "2024-01", "Jan-24", "31 Jan 2024", "2024-01-31T09:30:00Z"}) {
    EXPECT_EQ(read_cell(text).type, CellType::kDate) << text;
  }
}

}  // namespace
}  // namespace reglab::tabular
