#include <filesystem>
#include <fstream>

#include "support/sandbox.hpp"

namespace {

namespace fs = std::filesystem;

/// Runs a program on a copy of the loader in the folder "own".
class Discovery : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    fs::create_directory(path("own"));
    fs::copy_file(LOADER, path("own/libur_loader.so.0"));
  }

  /// The files of the doubles that were loaded. Adapters installed on this system are left out.
  Lines loaded(const std::string& loader = "") {
    const Printed run =
        runProgram({CLIENT, "platforms"},
                   {"LD_PRELOAD=" + (loader.empty() ? path("own/libur_loader.so.0") : loader),
                    "ASAN_OPTIONS=verify_asan_link_order=0"});
    EXPECT_EQ(run.status, 0) << testing::PrintToString(run.err);
    printed = run.err;
    Lines files;
    for (const std::string& line : linesWith(run.out, "libur_adapter_"))
      files.push_back(fs::weakly_canonical(fs::absolute(line.substr(line.find(' ') + 1))));
    return files;
  }

  Lines printed;
};

TEST_F(Discovery, FindsEveryAdapterNameInTheLoadersFolder) {
  Lines files;
  for (const char* name :
       {"level_zero", "level_zero_v2", "opencl", "cuda", "hip", "native_cpu", "offload"})
    files.push_back(place("own", name));
  EXPECT_THAT(loaded(), UnorderedElementsAreArray(files));
  EXPECT_THAT(printed, IsEmpty());
}

TEST_F(Discovery, PrefersTheSearchPathThenItsOwnFolderThenTheSystems) {
  const Lines winners{place("searched", "cuda"), place("own", "hip"), place("system", "opencl")};
  place("own", "cuda");
  place("system", "cuda");
  place("system", "hip");
  set("UR_ADAPTERS_SEARCH_PATH", path("searched"));
  set("LD_LIBRARY_PATH", path("system"));
  EXPECT_THAT(loaded(), UnorderedElementsAreArray(winners));
}

TEST_F(Discovery, TakesTheSearchPathsFoldersInOrder) {
  const Lines winners{place("b", "cuda"), place("a", "hip")};
  place("a", "cuda");
  set("UR_ADAPTERS_SEARCH_PATH", path("b") + "," + path("a"));
  EXPECT_THAT(loaded(), UnorderedElementsAreArray(winners));
}

TEST_F(Discovery, AcceptsQuotedFoldersInTheSearchPath) {
  const Lines files{place("with space", "cuda"), place("with,comma", "hip")};
  set("UR_ADAPTERS_SEARCH_PATH", '"' + path("with space") + "\",\"" + path("with,comma") + '"');
  EXPECT_THAT(loaded(), UnorderedElementsAreArray(files));
}

TEST_F(Discovery, ForceLoadTurnsAllOtherDiscoveryOff) {
  const Lines forced{place("forced", "hip"), place("forced", "cuda")};
  place("searched", "opencl");
  place("own", "level_zero");
  place("system", "native_cpu");
  set("UR_ADAPTERS_FORCE_LOAD", forced[0] + "," + forced[1]);
  set("UR_ADAPTERS_SEARCH_PATH", path("searched"));
  set("LD_LIBRARY_PATH", path("system"));
  EXPECT_THAT(loaded(), ElementsAreArray(forced));
}

TEST_F(Discovery, AForcedFileThatIsMissingDoesNotTurnDiscoveryBackOn) {
  place("own", "cuda");
  addLibrary(path("missing/libur_adapter_cuda.so.0"));
  EXPECT_THAT(loaded(), IsEmpty());
}

TEST_F(Discovery, LoadsAFileOnceHoweverOftenItIsNamed) {
  const std::string file = place("forced", "cuda");
  fs::create_symlink(file, path("forced/libur_adapter_hip.so.0"));
  for (const std::string& name : {file, file, path("forced/libur_adapter_hip.so.0")})
    addLibrary(name);
  EXPECT_THAT(loaded(), ElementsAre(file));
}

TEST_F(Discovery, LoadsOneOfTwoForcedFilesWithTheSameName) {
  const std::string first = place("a", "cuda");
  addLibrary(first);
  addLibrary(place("b", "cuda"));
  EXPECT_THAT(loaded(), ElementsAre(first));
}

TEST_F(Discovery, ItsOwnFolderIsWhereTheFileIsAndNotWhereALinkToItIs) {
  const std::string beside = place("own", "cuda");
  place("links", "cuda");
  fs::create_symlink(path("own/libur_loader.so.0"), path("links/libur_loader.so.0"));
  EXPECT_THAT(loaded(path("links/libur_loader.so.0")), ElementsAre(beside));
}

TEST_F(Discovery, FallsBackToALaterFileWhenTheFirstOfThatNameIsUnusable) {
  place("searched", "cuda", FAKE_OLD_ADAPTER);
  const std::string usable = place("own", "cuda");
  set("UR_ADAPTERS_SEARCH_PATH", path("searched"));
  EXPECT_THAT(loaded(), ElementsAre(usable));
}

TEST_F(Discovery, NeverLooksInTheCurrentFolder) {
  const std::string own = place("own", "hip");
  place(".", "cuda");
  EXPECT_THAT(loaded(), ElementsAre(own));
}

TEST_F(Discovery, IgnoresEmptyAndRelativeEntriesOfTheLibraryPath) {
  const std::string system = place("system", "hip");
  place(".", "cuda");
  place(".", "hip");
  place("relative", "opencl");
  for (const std::string& value : {":" + path("system"), path("system") + ":",
                                   ".:" + path("system"), "relative:" + path("system")}) {
    set("LD_LIBRARY_PATH", value);
    EXPECT_THAT(loaded(), ElementsAre(system)) << value;
  }
}

TEST_F(Discovery, IgnoresEmptyAndRelativeEntriesOfTheSearchPath) {
  const std::string searched = place("searched", "hip");
  place(".", "cuda");
  place("relative", "opencl");
  set("UR_ADAPTERS_SEARCH_PATH", ",.,relative," + path("searched") + ",");
  EXPECT_THAT(loaded(), ElementsAre(searched));
}

TEST_F(Discovery, AForcedBareNameIsNotTakenFromTheCurrentFolder) {
  place(".", "cuda");
  const std::string system = place("system", "cuda");
  addLibrary("libur_adapter_cuda.so.0");
  set("LD_LIBRARY_PATH", ":" + path("system"));
  EXPECT_THAT(loaded(), ElementsAre(system));
}

TEST_F(Discovery, LeavesOutAdaptersThatTheSelectorExcludes) {
  const Lines files{place("own", "cuda"), place("own", "hip")};
  for (const char* selector : {"cuda:*", "CUDA:0", "*:*;!hip:*"}) {
    set("ONEAPI_DEVICE_SELECTOR", selector);
    EXPECT_THAT(loaded(), ElementsAre(files[0])) << selector;
  }
  set("UR_LOADER_PRELOAD_FILTER", "0");
  EXPECT_THAT(loaded(), UnorderedElementsAreArray(files));
}

TEST_F(Discovery, KeepsAdaptersWhoseDevicesMayStillBeSelected) {
  const Lines files{place("own", "cuda"), place("own", "hip")};
  for (const char* selector : {"*:gpu", "*:*;!hip:0", "cuda:*;hip:1", "nonsense"}) {
    set("ONEAPI_DEVICE_SELECTOR", selector);
    EXPECT_THAT(loaded(), UnorderedElementsAreArray(files)) << selector;
  }
}

TEST_F(Discovery, WarnsOfAForcedFileThatIsMissing) {
  const std::string missing = path("missing/libur_adapter_cuda.so.0");
  const std::string good = place("forced", "hip");
  addLibrary(missing);
  addLibrary(good);
  set("UR_LOG_LOADER", "level:warning");
  EXPECT_THAT(loaded(), ElementsAre(good));
  EXPECT_THAT(printed, ElementsAre(Says("<LOADER>[WARNING]: ", missing, "No such file")));
}

TEST_F(Discovery, SaysWhereItLookedForAnAdapterThatNobodyNamed) {
  const std::string good = place("own", "hip");
  set("UR_LOG_LOADER", "level:info");
  EXPECT_THAT(loaded(), ElementsAre(good));
  EXPECT_THAT(printed, Contains(Says("<LOADER>[INFO]: ", "libur_adapter_offload", path("own"))));
}

TEST_F(Discovery, WarnsOfASearchFolderThatIsMissing) {
  const std::string good = place("own", "hip");
  set("UR_ADAPTERS_SEARCH_PATH", path("missing"));
  set("UR_LOG_LOADER", "level:warning");
  EXPECT_THAT(loaded(), ElementsAre(good));
  EXPECT_THAT(printed, ElementsAre(Says("<LOADER>[WARNING]: ", path("missing"))));
}

TEST_F(Discovery, DoesNotWarnOfNamesThatASearchFolderLacks) {
  const std::string good = place("searched", "hip");
  set("UR_ADAPTERS_SEARCH_PATH", path("searched"));
  set("UR_LOG_LOADER", "level:warning");
  EXPECT_THAT(loaded(), ElementsAre(good));
  EXPECT_THAT(printed, IsEmpty());
}

struct BadFile {
  const char* name;
  /// Null for a file of text.
  const char* library;
  const char* reason;
};

void PrintTo(const BadFile& file, std::ostream* out) { *out << file.name; }

class SkippedFile : public Discovery, public testing::WithParamInterface<BadFile> {
 protected:
  std::string placeBad(const std::string& folder) {
    std::ofstream(path("text")) << std::string(1000, '#');
    return place(folder, "cuda", GetParam().library ? GetParam().library : path("text"));
  }

  void expectSkipped(const std::string& bad, const std::string& good, const std::string& level) {
    set("UR_LOG_LOADER", "level:info");
    EXPECT_THAT(loaded(), ElementsAre(good));
    EXPECT_THAT(linesWith(printed, bad),
                ElementsAre(Says("<LOADER>[" + level + "]: ", GetParam().reason)));
  }
};

TEST_P(SkippedFile, IsAWarningWithItsReasonWhenForced) {
  const std::string bad = placeBad("forced");
  const std::string good = place("forced", "hip");
  addLibrary(bad);
  addLibrary(good);
  expectSkipped(bad, good, "WARNING");
}

TEST_P(SkippedFile, IsAWarningWithItsReasonInTheSearchPath) {
  set("UR_ADAPTERS_SEARCH_PATH", path("searched"));
  expectSkipped(placeBad("searched"), place("searched", "hip"), "WARNING");
}

TEST_P(SkippedFile, IsInformationWithItsReasonWhenNobodyNamedIt) {
  expectSkipped(placeBad("own"), place("own", "hip"), "INFO");
}

INSTANTIATE_TEST_SUITE_P(
    Each, SkippedFile,
    testing::Values(BadFile{"NotALibrary", nullptr, "ELF"},
                    BadFile{"NotAnAdapter", FAKE_PLAIN_LIBRARY, "not an adapter"},
                    BadFile{"MissingASymbol", FAKE_UNLINKABLE_LIBRARY, "fakeMissingSymbol"},
                    BadFile{"OfTheWrongVersion", FAKE_OLD_ADAPTER, "version"}),
    testing::PrintToStringParamName());

TEST_F(Discovery, SkipsTheLoaderItselfNamedAsAnAdapter) {
  const std::string good = place("forced", "hip");
  addLibrary(path("own/libur_loader.so.0"));
  addLibrary(good);
  set("UR_LOG_LOADER", "level:warning");
  EXPECT_THAT(loaded(), ElementsAre(good));
  EXPECT_THAT(printed, ElementsAre(Says("<LOADER>[WARNING]: ", "libur_loader.so.0")));
}

}  // namespace
