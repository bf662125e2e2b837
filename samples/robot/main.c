/* A robot delivers three parcels, two at a time. It bumps into a cart, is stopped by hand, and
 * breaks off to recharge. A tick is a second. */
#include "robot.h"
#include "story.h"

static struct {
    uint8_t battery, parcels;
    bool is_door_open, is_blocked;
} world = {.battery = 65, .parcels = 3, .is_blocked = true};

uint32_t robot_now_ms(robot_t *self) {
    (void)self;
    return story_now_ms();
}

uint8_t robot_get_battery(robot_t *self) {
    (void)self;
    return world.battery;
}

uint8_t robot_get_parcels(robot_t *self) {
    (void)self;
    return world.parcels;
}

bool robot_get_door_open(robot_t *self) {
    (void)self;
    return world.is_door_open;
}

void robot_do_brake(robot_t *self, bool on) {
    (void)self;
    SAY("  brake %s", WORD(on, "off|on"));
}

aic_status robot_do_drive(robot_t *self, robot_room_t to) {
    (void)self;
    if (world.is_blocked) {
        SAY("  bumps into a cart");
        return AIC_FAILURE;
    }
    world.battery = (uint8_t)(world.battery - 6);
    SAY("  drives to the %s; battery %d", WORD(to, "dock|store|office"), world.battery);
    return AIC_SUCCESS;
}

static aic_status finish(const robot_t *self, const char *what) {
    (void)self;
    SAY("  %s", what);
    return AIC_SUCCESS;
}

aic_status robot_do_back_up(robot_t *self) {
    world.is_blocked = false;
    return finish(self, TEXT("backs up"));
}

aic_status robot_do_open_door(robot_t *self) {
    world.is_door_open = true;
    return finish(self, TEXT("opens the door"));
}

aic_status robot_do_pick_up(robot_t *self) {
    world.parcels--;
    return finish(self, TEXT("picks up a parcel"));
}

aic_status robot_do_hand_over(robot_t *self) {
    return finish(self, TEXT("hands over a parcel"));
}

aic_status robot_do_charge(robot_t *self) {
    (void)self;
    world.battery = (uint8_t)(world.battery < 70 ? world.battery + 30 : 100);
    SAY("  charges; battery %d", world.battery);
    return world.battery == 100 ? AIC_SUCCESS : AIC_RUNNING;
}

static void work(robot_t *robot, unsigned seconds) {
    for (; seconds > 0; seconds--) {
        robot_tick(robot);
        story_wait(1000);
    }
}

int main(void) {
    robot_t robot;
    robot_init(&robot);
    robot_start(&robot);
    SAY("Three parcels wait in the store.");
    work(&robot, 4);

    SAY("Someone hits the emergency stop.");
    robot_send_emergency_stop(&robot);
    work(&robot, 3);
    SAY("They let go.");
    robot_send_released(&robot);
    work(&robot, 24);
    return 0;
}
