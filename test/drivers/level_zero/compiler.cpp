#include "compiler.hpp"

#include "call.hpp"

namespace ze_driver {
namespace {

constexpr std::string_view kBinaryMagic = "ze test driver binary 1\n";

/// Drops the flags that only a GPU's compiler knows.
std::string openClOptions(const std::string& flags) {
  std::string options, flag;
  bool isQuoted = false, isSkipped = false;
  for (const char letter : flags + ' ') {
    if (letter == '\'' || letter == '"') isQuoted = !isQuoted;
    if (letter != ' ' || isQuoted) {
      flag += letter;
    } else if (!flag.empty()) {
      if (!isSkipped && !flag.starts_with("-ze-") && !flag.starts_with("-vc-") &&
          !flag.starts_with("-cl-intel-") && flag != "-igc_opts" && flag != "-library-compilation")
        options += flag + ' ';
      isSkipped = flag == "-igc_opts";
      flag.clear();
    }
  }
  return options;
}

Interface combinedInterface(const std::vector<Source>& sources) {
  Interface all;
  for (const Source& source : sources) {
    Interface one = interfaceOf(source);
    all.kernels.merge(one.kernels);
    all.imports.merge(one.imports);
    all.exports.merge(one.exports);
    all.indirectlyCallable.merge(one.indirectlyCallable);
  }
  std::erase_if(all.imports, [&](const auto& name) { return all.exports.contains(name); });
  return all;
}

ClOwned<cl_program> specialized(const Source& source) {
  cl_int code = CL_SUCCESS;
  ClOwned<cl_program> program(
      clCreateProgramWithIL(openCl().context, source.spirv.data(), source.spirv.size(), &code));
  if (!program) refuse(ZE_RESULT_ERROR_MODULE_BUILD_FAILURE, "the SPIR-V is not valid");
  for (const auto& [id, value] : source.constants) {
    checkCl(clSetProgramSpecializationConstant(program.get(), id, value.size(), value.data()),
            "clSetProgramSpecializationConstant");
  }
  return program;
}

bool succeeded(cl_int code, cl_program program, const std::string& flags, std::string& log) {
  if (code == CL_SUCCESS) return true;
  if (program) log += clText(clGetProgramBuildInfo, program, openCl().device, CL_PROGRAM_BUILD_LOG);
  log += "error " + std::to_string(code) + " with the flags \"" + flags + "\"\n";
  return false;
}

ClOwned<cl_program> buildAlone(ClOwned<cl_program> program, const std::string& flags,
                               std::string& log) {
  const cl_int code =
      clBuildProgram(program.get(), 0, nullptr, openClOptions(flags).c_str(), nullptr, nullptr);
  return succeeded(code, program.get(), flags, log) ? std::move(program) : nullptr;
}

ClOwned<cl_program> buildTogether(const std::vector<Source>& sources, std::string& log) {
  std::vector<ClOwned<cl_program>> owned;
  std::vector<cl_program> objects;
  for (const Source& source : sources) {
    objects.push_back(owned.emplace_back(specialized(source)).get());
    const cl_int code =
        clCompileProgram(objects.back(), 0, nullptr, openClOptions(source.flags).c_str(), 0,
                         nullptr, nullptr, nullptr, nullptr);
    if (!succeeded(code, objects.back(), source.flags, log)) return nullptr;
  }
  cl_int code = CL_SUCCESS;
  ClOwned<cl_program> linked(clLinkProgram(openCl().context, 0, nullptr, "", objects.size(),
                                           objects.data(), nullptr, nullptr, &code));
  return succeeded(code, linked.get(), "", log) ? std::move(linked) : nullptr;
}

void putNumber(std::string& binary, uint64_t number) {
  binary.append(reinterpret_cast<const char*>(&number), sizeof number);
}

void putBytes(std::string& binary, std::string_view bytes) {
  putNumber(binary, bytes.size());
  binary += bytes;
}

std::string_view takeFront(std::string_view& binary, size_t size) {
  if (size > binary.size())
    refuse(ZE_RESULT_ERROR_INVALID_NATIVE_BINARY, "the binary is cut short");
  const auto front = binary.substr(0, size);
  binary.remove_prefix(size);
  return front;
}

uint64_t takeNumber(std::string_view& binary) {
  uint64_t number = 0;
  takeFront(binary, sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
  return number;
}

std::string_view takeBytes(std::string_view& binary) {
  return takeFront(binary, takeNumber(binary));
}

}  // namespace

Interface interfaceOf(const Source& source) {
  auto interface = readInterface(source.spirv);
  if (!interface) refuse(ZE_RESULT_ERROR_MODULE_BUILD_FAILURE, "the input is not SPIR-V");
  return std::move(*interface);
}

Program compile(std::vector<Source> sources, std::string& log) {
  Program program{.interface = combinedInterface(sources)};
  std::string errors;
  program.native = sources.size() == 1
                       ? buildAlone(specialized(sources[0]), sources[0].flags, errors)
                       : buildTogether(sources, errors);
  program.sources = std::move(sources);
  // A GPU's compiler leaves missing symbols to zeModuleDynamicLink; OpenCL's names them and fails.
  auto& imports = program.interface.imports;
  const bool lacksImport = std::any_of(imports.begin(), imports.end(), [&](const auto& name) {
    return errors.find(name) != errors.npos;
  });
  if (program.native) {
    imports.clear();
  } else if (!lacksImport) {
    log = errors;
    refuse(ZE_RESULT_ERROR_MODULE_BUILD_FAILURE, "the module did not compile");
  }
  return program;
}

std::string saveBinary(const Program& program) {
  size_t size = 0;
  if (program.native)
    clGetProgramInfo(program.native.get(), CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  std::string code(size, '\0');
  if (char* target = code.data(); size != 0) {
    checkCl(clGetProgramInfo(program.native.get(), CL_PROGRAM_BINARIES, sizeof target, &target,
                             nullptr),
            "clGetProgramInfo");
  }
  std::string body;
  putBytes(body, code);
  putNumber(body, program.sources.size());
  for (const Source& source : program.sources) {
    putBytes(body, source.spirv);
    putBytes(body, source.flags);
    putNumber(body, source.constants.size());
    for (const auto& [id, value] : source.constants) {
      putNumber(body, id);
      putBytes(body, value);
    }
  }
  std::string binary(kBinaryMagic);
  putNumber(binary, std::hash<std::string_view>()(body));
  putBytes(binary, body);
  return binary;
}

Program loadBinary(std::string_view binary, std::string& log) {
  if (takeFront(binary, std::min(binary.size(), kBinaryMagic.size())) != kBinaryMagic)
    refuse(ZE_RESULT_ERROR_INVALID_NATIVE_BINARY, "the binary is not for this device");
  const uint64_t hash = takeNumber(binary);
  std::string_view body = takeBytes(binary);
  if (hash != std::hash<std::string_view>()(body))
    refuse(ZE_RESULT_ERROR_INVALID_NATIVE_BINARY, "the binary is damaged");
  const std::string_view code = takeBytes(body);
  std::vector<Source> sources(takeNumber(body));
  for (Source& source : sources) {
    source.spirv = takeBytes(body);
    source.flags = takeBytes(body);
    for (uint64_t count = takeNumber(body); count != 0; --count) {
      const uint64_t id = takeNumber(body);
      source.constants[id] = takeBytes(body);
    }
  }
  Program program{.interface = combinedInterface(sources)};
  program.sources = std::move(sources);
  if (code.empty()) return program;
  program.interface.imports.clear();
  const size_t size = code.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(code.data());
  ClOwned<cl_program> loaded(clCreateProgramWithBinary(openCl().context, 1, &openCl().device, &size,
                                                       &bytes, nullptr, nullptr));
  if (loaded) program.native = buildAlone(std::move(loaded), "", log);
  if (!program.native) refuse(ZE_RESULT_ERROR_INVALID_NATIVE_BINARY, "OpenCL refused the binary");
  return program;
}

}  // namespace ze_driver
