#ifndef voxclass_io_Sources_h
#define voxclass_io_Sources_h

#include "voxclass/Subject.h"

#include <functional>

namespace voxclass
{
/** A source that calls `read` when it is first loaded, and keeps the result. */
SourcePointer
WholeSource(const PixelFormat & format, std::function<Volume()> read);

/** A source that has `fill` make the whole slices (in 2D, rows) around each box that is asked for. */
SourcePointer
SlabSource(const PixelFormat & format, const Grid & grid, std::function<void(const Volume & slab)> fill);

/** Hears the first voxel of a row, and that row's length and place in the result. */
using RowFiller = std::function<void(const Index & start, std::int64_t count, void * row)>;

/** Calls `fill` for each row of the volume. */
void
FillRows(const Volume & volume, const RowFiller & fill);

/** Copies `count` items of `size` bytes that lie at different distances in the two buffers. */
void
CopyStrided(const void * from,
            std::int64_t fromStride,
            void * to,
            std::int64_t toStride,
            std::int64_t size,
            std::int64_t count);
} // namespace voxclass

#endif
