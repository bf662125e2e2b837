// Does to the drone what stimuli.txt does in the simulator.
#include "drone.h"

static drone_t drone;
static uint32_t now;
static aic_status scan_status = AIC_RUNNING;

uint32_t drone_now_ms(drone_t *self) {
    (void)self;
    return now;
}

aic_status drone_do_fly(drone_t *self, drone_site_t to) {
    (void)self;
    (void)to;
    return AIC_RUNNING;
}

aic_status drone_do_scan(drone_t *self) {
    (void)self;
    return scan_status;
}

static void tick(unsigned times) {
    for (unsigned i = 0; i < times; i++) {
        now += 100U;
        drone_tick(&drone);
    }
}

int main(void) {
    drone_init(&drone);
    drone_start(&drone);
    drone_send_recall(&drone);
    drone_send_launch(&drone, DRONE_SITE_FIELD, false);
    tick(1);
    drone.var.charge = 20;
    drone.var.permit = 1;
    tick(3);
    scan_status = AIC_SUCCESS;
    tick(3);
    scan_status = AIC_RUNNING;
    drone.var.charge = 40;
    drone.var.permit = 4;
    tick(2);
    drone.var.permit = 7;
    tick(6);
    drone_send_gust(&drone, 8);
    tick(4);
    drone.var.charge = 5;
    tick(1);
    drone_send_recall(&drone);
    drone_stop(&drone);
    return 0;
}
