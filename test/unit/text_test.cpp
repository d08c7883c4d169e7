#include "base/text.hpp"

#include <gtest/gtest.h>

#include "base/settings/values.hpp"

namespace urchin {
namespace {

using Views = std::vector<std::string_view>;
using Texts = std::vector<std::string>;

TEST(Text, TrimTakesOnlyFromTheEnds) {
  EXPECT_EQ(trim(" \ta b\r\n"), "a b");
  EXPECT_EQ(trim("  "), "");
  EXPECT_EQ(trim(", a,", ","), " a");
}

TEST(Text, UnquoteTakesOneMatchingPair) {
  EXPECT_EQ(unquote("\"'a'\""), "'a'");
  EXPECT_EQ(unquote("''"), "");
  for (const char* text : {"", "'", "'a\"", "'a','b'"}) EXPECT_EQ(unquote(text), text);
}

TEST(Text, CaseChangesOnlyAsciiLetters) {
  EXPECT_EQ(lowerCase("@AZ[`az{\xc4"), "@az[`az{\xc4");
  EXPECT_EQ(upperCase("@AZ[`az{\xe4"), "@AZ[`AZ{\xe4");
}

TEST(Text, SplitTrimsAndKeepsEmptyPieces) {
  EXPECT_EQ(split("a, b;;c,", ",;"), (Views{"a", "b", "", "c", ""}));
  EXPECT_EQ(split("", ","), Views{""});
}

TEST(Text, ANumberIsAllDigitsAndFits) {
  EXPECT_EQ(parseNumber("007"), 7u);
  EXPECT_EQ(parseNumber("4294967295"), 4294967295u);
  for (const char* text : {"", "4294967296", "-1", "+1", " 1", "1x", "0x1"})
    EXPECT_EQ(parseNumber(text), std::nullopt) << text;
}

TEST(Text, NearestFindsSlipsAndNothingElse) {
  const Views words{"debug", "info", "warning"};
  for (const char* slip : {"INFO", "inf", "infos", "ifno", "inco"})
    EXPECT_EQ(nearest(slip, words), "info") << slip;
  for (const char* other : {"", "i", "verbose"}) EXPECT_EQ(nearest(other, words), "") << other;
}

TEST(Text, SuggestListsTheChoices) {
  const Views words{"cpu", "gpu", "fpga"};
  EXPECT_EQ(suggest("quantum", words), "use cpu, gpu or fpga");
  EXPECT_EQ(suggest("fgpa", words), "use cpu, gpu or fpga (did you mean 'fpga'?)");
}

TEST(Text, QuoteGivesOneShortLine) {
  EXPECT_EQ(quote("a\n\x1b"), "'a\\x0a\\x1b'");
  const std::string cut = quote(std::string(100000, 'x'));
  EXPECT_LT(cut.size(), 500u);
  EXPECT_TRUE(cut.ends_with("x...'"));
}

TEST(SettingValues, ASwitchHasSeveralSpellings) {
  for (const char* text : {"1", "ON", " true ", "'yes'"})
    EXPECT_EQ(parseSwitch(text), true) << text;
  for (const char* text : {"0", "Off", "false", "no"}) EXPECT_EQ(parseSwitch(text), false) << text;
  for (const char* text : {"", "2", "maybe"}) EXPECT_EQ(parseSwitch(text), std::nullopt) << text;
}

TEST(Text, SymbolsReadAsInTheSource) {
  EXPECT_EQ(demangle("_ZTSN3app5SaxpyIfEE"), "app::Saxpy<float>");
  EXPECT_EQ(demangle("_ZTSZ4mainEUlvE_"), "main::{lambda()#1}");
  EXPECT_EQ(demangle("_Z5scalePfi"), "scale(float*, int)");
  // The first is also how a type is mangled.
  for (const char* plain : {"f", "add", "", "_Z", "_ZTS", "_ZTSN3app"})
    EXPECT_EQ(demangle(plain), plain);
}

TEST(SettingValues, SizesTakeUnits) {
  for (const char* text : {"67108864", "64M", " 64 mb ", "64MiB", "65536k", "'64 MiB'"})
    EXPECT_EQ(parseSize(text), uint64_t{64} << 20) << text;
  for (const char* text : {"0", "off", "0G"}) EXPECT_EQ(parseSize(text), 0U) << text;
  for (const char* text : {"", "on", "-1", "1.5G", "M", "64X", "64MM", "99999999999T"})
    EXPECT_EQ(parseSize(text), std::nullopt) << text;
}

TEST(SettingValues, PathsSplitAtSeparatorsOutsideQuotes) {
  EXPECT_EQ(parsePaths("/a, /b c;/d:/e,,"), (Texts{"/a", "/b c", "/d", "/e"}));
  EXPECT_EQ(parsePaths("\"/a,b\",'/c:d'"), (Texts{"/a,b", "/c:d"}));
}

}  // namespace
}  // namespace urchin
