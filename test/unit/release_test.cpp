#include "base/installation/release.hpp"

#include <gtest/gtest.h>

namespace urchin {
namespace {

TEST(Release, ComparesAsNumbers) {
  EXPECT_GT(Release::parse("2026.10"), Release::parse("2026.2"));
  EXPECT_GT(Release::parse("2027.0"), Release::parse("2026.10"));
  EXPECT_EQ(Release::parse("2026.10"), (Release{2026, 10}));
}

TEST(Release, HasOneSpelling) {
  EXPECT_EQ((Release{2026, 10}).text(), "2026.10");
  for (const char* text : {"", "2026", "2026.", "26.1", "2026.02", "2026.1.0", "2026.x", " 2026.1"})
    EXPECT_EQ(Release::parse(text), std::nullopt) << text;
}

TEST(Release, SyclHasItsOwnLoaderFrom2026Update2) {
  EXPECT_FALSE(syclHasOwnLoader(std::nullopt));
  EXPECT_FALSE(syclHasOwnLoader(Release{2026, 1}));
  EXPECT_TRUE(syclHasOwnLoader(Release{2026, 2}));
  EXPECT_TRUE(syclHasOwnLoader(Release{2026, 10}));
}

TEST(Release, IsNotedInWhatUrchinBuilds) {
  EXPECT_EQ(releaseOfFile("/proc/self/exe"), ownRelease());
  EXPECT_TRUE(isBuiltByUrchin("/proc/self/exe"));
  for (const char* path : {"/bin/sh", "/", "/dev/null", "/no/such/file"}) {
    EXPECT_EQ(releaseOfFile(path), std::nullopt) << path;
    EXPECT_FALSE(isBuiltByUrchin(path)) << path;
  }
}

}  // namespace
}  // namespace urchin
