#ifndef voxclass_test_Scratch_h
#define voxclass_test_Scratch_h

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

/** A fresh temporary folder that is removed with all it holds. */
class Scratch
{
public:
  Scratch()
    : m_Folder((std::filesystem::temp_directory_path() / "voxclass-test-XXXXXX").string())
  {
    if (mkdtemp(m_Folder.data()) == nullptr)
    {
      throw std::runtime_error("Cannot create " + m_Folder);
    }
  }
  ~Scratch()
  {
    std::error_code ignored;
    std::filesystem::remove_all(m_Folder, ignored);
  }
  Scratch(const Scratch &) = delete;
  Scratch &
  operator=(const Scratch &) = delete;

  const std::string &
  Folder() const
  {
    return m_Folder;
  }

  /** The path of `name` in the folder. */
  std::string
  operator/(const std::string & name) const
  {
    return m_Folder + "/" + name;
  }

  /** Writes a file, with the folders above it, and returns its path. */
  std::string
  Write(const std::string & name, const std::string & bytes) const
  {
    const std::filesystem::path path = *this / name;
    std::filesystem::create_directories(path.parent_path());
    // Some file systems wait for the disk when a file is truncated and written again.
    std::filesystem::remove(path);
    std::ofstream(path, std::ios::binary) << bytes;
    return path.string();
  }

  /** The bytes of a file. Throws if there is none, so that two missing files never compare equal. */
  std::string
  Read(const std::string & name) const
  {
    const std::ifstream file(*this / name, std::ios::binary);
    if (!file)
    {
      throw std::runtime_error("Cannot read " + *this / name);
    }
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
  }

  /** The relative paths of all files, hidden ones too, sorted. */
  std::vector<std::string>
  Files() const
  {
    std::vector<std::string> names;
    for (const auto & entry : std::filesystem::recursive_directory_iterator(m_Folder))
    {
      if (!entry.is_directory())
      {
        names.push_back(entry.path().lexically_relative(m_Folder).string());
      }
    }
    std::sort(names.begin(), names.end());
    return names;
  }

private:
  std::string m_Folder;
};

#endif
