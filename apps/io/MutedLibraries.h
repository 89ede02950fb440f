#ifndef voxclass_io_MutedLibraries_h
#define voxclass_io_MutedLibraries_h

namespace voxclass
{
/** Discards standard error while it lives. MetaIO and the PNG, TIFF and JPEG codecs print there of their own accord,
 * where a good run must write nothing and a bad one a single sentence. */
class MutedLibraries
{
public:
  MutedLibraries();
  ~MutedLibraries();
  MutedLibraries(const MutedLibraries &) = delete;
  MutedLibraries &
  operator=(const MutedLibraries &) = delete;
};
} // namespace voxclass

#endif
