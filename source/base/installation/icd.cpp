#include "base/installation/icd.hpp"

#include <dlfcn.h>

#include <cstdlib>

#include "base/installation/rusticl.hpp"
#include "base/os/files.hpp"
#include "base/os/library.hpp"
#include "base/text.hpp"

namespace urchin {
namespace {

constexpr char kSystemFolder[] = "/etc/OpenCL/vendors";

std::string variable(const char* name) {
  const char* value = secure_getenv(name);
  return value ? value : "";
}

/// How an ICD loader searches for drivers. None has a query for that, but each one's file holds the
/// names of the variables that it reads and of its default folder.
struct IcdLoaderTraits {
  explicit IcdLoaderTraits(const std::string& icdLoader) {
    const std::string bytes = readFile(icdLoader).valueOr("");
    readsFileNames = bytes.find("OCL_ICD_FILENAMES") != bytes.npos;
    isOclIcd = bytes.find("OPENCL_VENDOR_PATH") != bytes.npos;
    if (const size_t at = bytes.find("/OpenCL/vendors"); at != bytes.npos) {
      const char* start = bytes.c_str() + (bytes.rfind('\0', at) + 1);
      if (*start == '/') folder = start;
    }
  }

  bool readsFileNames;
  bool isOclIcd;
  std::string folder = kSystemFolder;
};

void addFile(const std::string& path, IcdSearch& search) {
  auto text = readFile(path);
  if (!text.ok()) {
    search.faults.push_back(
        {format("cannot read the ICD file {}: {}", path, text.takeStatus().failure().message),
         "make it a readable file that holds the driver's path, or stop using it"});
    return;
  }
  std::string& library = *text;
  if (library.ends_with('\n')) library.pop_back();
  if (trim(library).empty()) {
    search.faults.push_back({format("the ICD file {} is empty", path),
                             "write the path of the driver's library in it, or remove it"});
  } else if (trim(library) != library || library.find('\n') != library.npos) {
    search.faults.push_back(
        {format("the ICD file {} holds {}, and the ICD loader takes its spaces and line ends for "
                "part of the name",
                path, quote(library)),
         "leave only the library's path in it, on one line with a Unix line end"});
  } else {
    search.drivers.push_back({path, library});
  }
}

/// `chosenBy` is the variable that names the folder, or null.
void addFolder(const std::string& folder, const char* chosenBy, IcdSearch& search) {
  auto names = listFolder(folder);
  std::string ignored;
  for (const std::string& name : *names) {
    if (name.ends_with(".icd")) {
      addFile(format("{}/{}", folder, name), search);
    } else if (lowerCase(name).find(".icd") != name.npos) {
      ignored = format("; {} is ignored, since its name does not end in .icd", name);
    }
  }
  if (!search.drivers.empty() || !search.faults.empty()) return;
  search.absence = Diagnosis{
      format("no ICD file in {}{}{}{}", folder,
             chosenBy ? format(", which {} names", chosenBy) : "",
             names.ok() ? "" : ": " + names.takeStatus().failure().message, ignored),
      format("{}install an OpenCL driver, such as intel-opencl-icd or pocl-opencl-icd, or set "
             "OCL_ICD_VENDORS to a folder with a driver's .icd file",
             chosenBy ? format("unset {}, or ", chosenBy) : "")};
}

Diagnosis unusable(const Icd& icd, const std::string& cause, std::string remedy) {
  return {format("{}: {}", icd.title(), cause), std::move(remedy)};
}

Diagnosis unloadable(const Icd& icd, const std::string& error) {
  Diagnosis diagnosis = explainLoadFailure(icd.library, error);
  if (error.starts_with(icd.library + ": cannot open") && !exists(icd.library)) {
    diagnosis.remedy = format(
        "reinstall the driver, or correct or remove {}{}", icd.origin,
        folderOf(icd.library).empty() ? ", or add the library's folder to LD_LIBRARY_PATH" : "");
  }
  return unusable(icd, diagnosis.cause, diagnosis.remedy);
}

}  // namespace

IcdSearch searchIcds(const std::string& icdLoader) {
  const IcdLoaderTraits traits(icdLoader);
  IcdSearch search;
  const std::string fileNames = variable("OCL_ICD_FILENAMES");
  for (const std::string_view name : split(fileNames, ":")) {
    if (traits.readsFileNames && !name.empty())
      search.drivers.push_back({"OCL_ICD_FILENAMES", std::string(name)});
  }

  const std::string vendors = variable("OCL_ICD_VENDORS");
  const std::string vendorPath = traits.isOclIcd ? variable("OPENCL_VENDOR_PATH") : "";
  const std::string& folder = vendorPath.empty() ? traits.folder : vendorPath;
  const std::string_view name = fileNameOf(vendors);
  const bool namesFile =
      traits.isOclIcd && !isFolder(vendors) &&
      (exists(vendors) || name.ends_with(".icd") || name.find(".so") != name.npos);
  if (vendors.empty()) {
    addFolder(folder, vendorPath.empty() ? nullptr : "OPENCL_VENDOR_PATH", search);
  } else if (!namesFile) {
    addFolder(vendors, "OCL_ICD_VENDORS", search);
  } else if (name.ends_with(".icd")) {
    const std::string registered = format("{}/{}", folder, name);
    addFile(name == vendors && exists(registered) ? registered : vendors, search);
  } else {
    search.drivers.push_back({"OCL_ICD_VENDORS", vendors});
  }

  if (!traits.readsFileNames && !fileNames.empty()) {
    search.faults.push_back(
        {format("OCL_ICD_FILENAMES={} is ignored: {} does not read that variable", quote(fileNames),
                icdLoader),
         "name the driver in an .icd file, and set OCL_ICD_VENDORS to that file's folder"});
  }
  return search;
}

LoadedIcd::LoadedIcd(const Icd& icd) {
  auto library = Library::open(icd.library);
  const std::string error = library.ok() ? "" : library.takeStatus().failure().message;
  // ocl-icd binds lazily, so a driver may work although it lacks a symbol. This handle is never
  // closed, since a driver's threads may outlive it.
  const bool loadable = error.empty() || error.find("undefined symbol") != error.npos;
  void* handle = loadable ? dlopen(icd.library.c_str(), RTLD_LAZY) : nullptr;
  void* lookUp = handle ? dlsym(handle, "clGetExtensionFunctionAddress") : nullptr;
  void* list =
      lookUp ? reinterpret_cast<void* (*)(const char*)>(lookUp)("clIcdGetPlatformIDsKHR") : nullptr;
  if (!list) {
    fault =
        error.empty()
            ? unusable(icd,
                       format("it is not an OpenCL driver: it has no {}",
                              lookUp ? "clIcdGetPlatformIDsKHR" : "clGetExtensionFunctionAddress"),
                       format("correct or remove {}", icd.origin))
            : unloadable(icd, error);
    return;
  }
  path = Library::fileHolding(lookUp);
  const auto listPlatforms = reinterpret_cast<int32_t (*)(uint32_t, void**, uint32_t*)>(list);
  uint32_t count = 0;
  int32_t code = listPlatforms(0, nullptr, &count);
  platforms.resize(code == 0 ? count : 0);
  if (!platforms.empty()) code = listPlatforms(count, platforms.data(), nullptr);
  if (code == 0 && count != 0) return;
  platforms.clear();
  fault = unusable(icd,
                   format("the driver loads but has no platform (clIcdGetPlatformIDsKHR gave {}{})",
                          code, code == -1001 ? ", CL_PLATFORM_NOT_FOUND_KHR" : ""),
                   kCheckHardware);
}

Diagnosis explainEmptyPlatform(std::string_view name, std::string_view error) {
  if (isRusticl(name)) return explainEmptyRusticl();
  return {format("platform {} has no device: {}", quote(name), error), kCheckHardware};
}

}  // namespace urchin
