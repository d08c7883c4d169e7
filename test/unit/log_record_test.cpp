#include "base/log/record.hpp"

#include <gtest/gtest.h>

namespace urchin::log {
namespace {

std::string textOf(std::string_view message, bool withLocation = false) {
  return asText({"X", Level::Error, message, {"a.cpp", 7}}, withLocation);
}

TEST(LogRecord, EachLineGetsTheHeader) {
  EXPECT_EQ(textOf("one"), "<X>[ERROR]: one");
  EXPECT_EQ(textOf("one\n\n  three"), "<X>[ERROR]: one\n<X>[ERROR]: \n<X>[ERROR]:   three");
}

TEST(LogRecord, ADriversLineEndingsAddNoLines) {
  EXPECT_EQ(textOf("one\r\ntwo\r\n\n"), "<X>[ERROR]: one\n<X>[ERROR]: two");
}

TEST(LogRecord, AnEmptyMessageIsOneHeader) { EXPECT_EQ(textOf(""), "<X>[ERROR]: "); }

TEST(LogRecord, TheLocationEndsTheFirstLine) {
  EXPECT_EQ(textOf("one\ntwo", true), "<X>[ERROR]: one <a.cpp:7>\n<X>[ERROR]: two");
}

TEST(LogRecord, AnUnknownLocationIsLeftOut) {
  EXPECT_EQ(asText({"X", Level::Info, "one", {nullptr, 0}}, true), "<X>[INFO]: one");
}

TEST(LogRecord, JsonIsOneLineWhateverTheMessageHolds) {
  const std::string json = asJson({"X", Level::Perf, "a\n\"b\"\xff", {"a.cpp", 7}});
  EXPECT_EQ(json.substr(json.find("\"component\"")),
            R"("component":"X","level":"perf","source":"a.cpp:7","message":"a\n\"b\")"
            "\xef\xbf\xbd\"}");
}

}  // namespace
}  // namespace urchin::log
