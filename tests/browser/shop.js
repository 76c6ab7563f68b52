// A profile small enough to work every expected figure out by hand.
import { file } from '../support/jflame.js';
import { pageOf } from '../support/page.js';

const MAIN = '[main tid=1];shop/App.main_[0];shop/App.run_[0];shop/Loader.start_[0]';
const WORKER = '[worker tid=2];java/lang/Thread.run_[0]';

const cpu = (preload) => `${MAIN};shop/Config.parse_[0];shop/Text.scan_[1] 1500
${MAIN};shop/Config.parse_[0];shop/Text.scan_[j] 500
${MAIN};shop/Config.parse_[0] 1000
${MAIN};shop/Tree.walk_[0];shop/Tree.walk_[0];shop/Tree.walk_[0] 1200
${MAIN};shop/Tree.walk_[0] 800
${WORKER};pay/Bank.call_[0];shop/Text.scan_[1] 3000
${preload ? `${MAIN};shop/Cache.preload_[0];shop/Text.scan_[j] ${preload}\n` : ''}`;

const PARK = 'jdk/internal/misc/Unsafe.park_[0];Unsafe_Park;Parker::park';
const wall = `${MAIN};shop/Config.parse_[0] 5000
${MAIN};shop/Config.parse_[0];java/util/concurrent/CountDownLatch.await_[0];${PARK} 5000
${WORKER};java/util/concurrent/ThreadPoolExecutor.getTask_[0];${PARK} 30000
`;

/** 8,000 samples before; after, Cache.preload adds 2,000. */
export const before = file(cpu(0), 'old.collapsed');
export const after = file(cpu(2000), 'new.collapsed');
export const wallOfBefore = file(wall, 'wall.collapsed');

export const shopDiff = (...options) => pageOf(['diff', before, after, ...options]);
export const shopAfter = (...options) => pageOf(['render', after, ...options]);
