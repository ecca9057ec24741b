/* The simulator's page, before and after its data. cmake/EmbedPage.cmake makes both from page/. */
#ifndef RENDER_PAGE_TEXT_H
#define RENDER_PAGE_TEXT_H

/* UTF-8, ended by a zero. */
extern const unsigned char PAGE_HEAD[];
extern const unsigned char PAGE_TAIL[];

#endif
