package io.millrace.producer;

import io.millrace.protocol.Records;
import io.millrace.protocol.WireWriter;
import io.millrace.protocol.record.BatchView;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;

/** The bytes of one batch, in pages that go to the socket as they are. Owned by whoever owns the batch. */
final class PagedBytes implements Records {
    private final PagePool pool;
    private final List<Page> pages = new ArrayList<>(2);
    private final int pageBytes;
    private final boolean pooled;
    private ByteBuffer tail;
    private int tailIndex;
    private int tailSize;

    /** Takes one claimed page, and leaves room for the header. */
    PagedBytes(PagePool pool) {
        this(pool, pool.take(), true, BatchView.HEADER_BYTES);
    }

    /** A whole batch outside the pool. */
    PagedBytes(PagePool pool, ByteBuffer whole) {
        this(pool, Page.of(whole), false, whole.capacity());
    }

    private PagedBytes(PagePool pool, Page first, boolean pooled, int size) {
        this.pool = pool;
        this.pooled = pooled;
        pages.add(first);
        tail = first.bytes();
        pageBytes = tail.capacity();
        tailSize = size;
    }

    @Override
    public int sizeInBytes() {
        return tailIndex * pageBytes + tailSize;
    }

    /** How many pages must be claimed before this many bytes can be added. */
    int pagesToAdd(int bytes) {
        int beyond = bytes - (pageBytes - tailSize);
        return beyond <= 0 ? 0 : Page.countFor(beyond);
    }

    void add(byte[] source, int from, int length) {
        int at = from;
        int left = length;
        while (left > pageBytes - tailSize) {
            int fits = pageBytes - tailSize;
            tail.put(tailSize, source, at, fits);
            at += fits;
            left -= fits;
            turnPage();
        }
        tail.put(tailSize, source, at, left);
        tailSize += left;
    }

    /** Puts fewer bytes in the place of all that follow the header, and recycles the pages that this saves. */
    void replaceRecords(byte[] source, int length) {
        tailIndex = 0;
        tail = header();
        tailSize = BatchView.HEADER_BYTES;
        add(source, 0, length);
        List<Page> saved = pages.subList(tailIndex + 1, pages.size());
        pool.recycle(saved);
        saved.clear();
    }

    /** Holds the header from index 0. */
    ByteBuffer header() {
        return pages.get(0).bytes();
    }

    /** Copies all from an index in the first page on to the start of an array. */
    void copyTo(byte[] target, int from) {
        for (int i = 0, at = 0; i <= tailIndex; i++) {
            int start = i == 0 ? from : 0;
            pages.get(i).bytes().get(start, target, at, sizeOfPage(i) - start);
            at += sizeOfPage(i) - start;
        }
    }

    /** Adds all from an index in the first page on to a checksum. */
    void addTo(CRC32C checksum, int from) {
        for (int i = 0; i <= tailIndex; i++) {
            ByteBuffer page = pages.get(i).bytes();
            checksum.update(page.limit(sizeOfPage(i)).position(i == 0 ? from : 0));
            page.clear();
        }
    }

    @Override
    public void writeTo(WireWriter out) {
        for (int i = 0; i <= tailIndex; i++) {
            out.splice(pages.get(i).wire().setIndex(0, sizeOfPage(i)).retain(), sizeOfPage(i));
        }
    }

    /** Only when no socket is sending it. A second call does nothing. */
    void release() {
        if (pooled) {
            pool.recycle(pages);
        }
        pages.clear();
    }

    boolean isReleased() {
        return pages.isEmpty();
    }

    private int sizeOfPage(int index) {
        return index == tailIndex ? tailSize : pageBytes;
    }

    private void turnPage() {
        if (++tailIndex == pages.size()) {
            pages.add(pool.take());
        }
        tail = pages.get(tailIndex).bytes();
        tailSize = 0;
    }
}
