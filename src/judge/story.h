/* A step as its commit tells it. */
#pragma once

#include "engine/step.h"
#include "engine/view.h"

typedef struct {
    char *author;
    const char *mailbox; /* as in Chapter */
    char *message;
} Story;

/* `view` is of the game after `step`, with its events. */
Story story_tell(const Step *step, const View *view);
void story_clear(Story *story);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Story, story_clear)
