#include "batch/Archive.h"

#include "batch/Names.h"
#include "batch/SkipRules.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <deque>

namespace voxclass::batch
{
namespace
{
namespace fs = std::filesystem;

/** For a broken link, as in a DataLad data set that is only partly fetched, the name is all there is to go by. */
bool
MayBeSlice(const fs::path & file)
{
  return HasDicomExtension(file) || file.extension().string().find_first_not_of(".0123456789") == std::string::npos;
}

class Walk
{
public:
  Walk(fs::path root, const fs::path & output)
    : m_Root(std::move(root))
    , m_Output(fs::weakly_canonical(fs::absolute(output)))
  {}

  Archive
  Run()
  {
    // Linked folders come last, so that a folder with two names is known by its real one.
    for (m_Links.emplace_back(); !m_Links.empty(); m_Links.pop_front())
    {
      this->Enter(m_Links.front());
    }
    return std::move(m_Archive);
  }

private:
  Case &
  Add(const fs::path & relative)
  {
    Case & item = m_Archive.cases.emplace_back();
    item.source = relative.string();
    item.name = WithoutImageExtension(item.source);
    return item;
  }

  void
  Enter(const fs::path & relative)
  {
    const fs::path folder = m_Root / relative;
    std::error_code error;
    const fs::path real = fs::weakly_canonical(folder, error);
    if (real == m_Output)
    {
      return;
    }
    if (const std::string reason = relative.empty() ? "" : FolderSkipReason(folder); !reason.empty())
    {
      this->Add(relative).skipped = reason;
      return;
    }
    if (const auto [first, isNew] = m_Visited.emplace(real, relative); !isNew)
    {
      this->Add(relative).skipped = Text("a link to ", (m_Root / first->second).string());
      return;
    }

    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
    {
      entries.push_back(*entry);
    }
    if (error)
    {
      this->Add(relative).fault = Text("Cannot list ", folder.string(), ": ", error.message(), ".");
    }
    std::sort(entries.begin(), entries.end());

    LooseFiles loose{ relative, {} };
    for (const fs::directory_entry & entry : entries)
    {
      this->Visit(entry, loose);
    }
    if (!loose.files.empty())
    {
      m_Archive.loose.push_back(std::move(loose));
    }
  }

  void
  Visit(const fs::directory_entry & entry, LooseFiles & loose)
  {
    const std::string name = entry.path().filename().string();
    if (name.front() == '.' || name == "__MACOSX" || name == "lost+found")
    {
      return;
    }
    const fs::path relative = loose.folder / name;
    std::error_code ignored;
    if (entry.is_directory(ignored))
    {
      if (entry.is_symlink(ignored))
      {
        m_Links.push_back(relative);
      }
      else
      {
        this->Enter(relative);
      }
    }
    else if (!ImageExtension(name).empty())
    {
      Case & item = this->Add(relative);
      item.inputs.images = { entry.path().string() };
      item.kind = KindByName(relative);
      item.skipped = ImageSkipReason(relative);
      if (!entry.is_regular_file(ignored))
      {
        item.fault = Text(entry.path().string(), " is a broken link or no ordinary file; fetch or remove it.");
      }
    }
    else if (entry.is_regular_file(ignored) || (!entry.exists(ignored) && MayBeSlice(relative)))
    {
      loose.files.push_back(entry.path().string());
    }
  }

  fs::path m_Root;
  fs::path m_Output;
  std::deque<fs::path> m_Links;
  std::map<fs::path, fs::path> m_Visited;
  Archive m_Archive;
};
} // namespace

Archive
WalkArchive(const fs::path & root, const fs::path & output)
{
  return Walk(root, output).Run();
}
} // namespace voxclass::batch
